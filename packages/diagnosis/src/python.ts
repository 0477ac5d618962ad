import { msg } from '@mcp-inspect/i18n';
import { shellCommand, shellWord } from '@mcp-inspect/protocol';
import type { Attempt } from '@mcp-inspect/trace';
import type { Cause } from './diagnosis.ts';
import { commandRemedy } from './remedies.ts';
import { interpreterOf, type Symptom } from './symptom.ts';

/** A module's name is not always its package's, so a command is suggested only for these. */
const PACKAGES = new Map([
  ...'mcp fastmcp httpx requests pydantic aiohttp uvicorn starlette fastapi numpy pandas openai anthropic sqlalchemy'
    .split(' ')
    .map((name) => [name, name] as const),
  ['dotenv', 'python-dotenv'],
  ['yaml', 'pyyaml'],
  ['bs4', 'beautifulsoup4'],
  ['PIL', 'pillow'],
]);

/** These refuse `pip install` outside a virtual environment. */
const SYSTEM_PYTHON = /^(\/usr|\/opt\/homebrew)?\/bin\//;

function explainInstall(module: string, attempt: Attempt): Pick<Cause, 'fix' | 'run'> {
  const name = PACKAGES.get(module);
  const python = interpreterOf(attempt);
  const fix = msg(
    'diagnosis.python.install-fix',
    'Install its package for the Python that was used, or start the server with a Python that has it.',
  );
  if (name && /(^|[\\/])uv(\.exe)?$/.test(python)) return { fix, run: `uv add ${name}` };
  if (!name || !/(^|[\\/])(python[\d.]*|py)(\.exe)?$/i.test(python)) return { fix };
  if (SYSTEM_PYTHON.test(python)) {
    const venv = shellWord(`${attempt.start?.cwd ?? '.'}/.venv`);
    return {
      fix: msg(
        'diagnosis.python.new-venv-fix',
        'Install it in a virtual environment, then retry. mcp-inspect will suggest that environment.',
      ),
      run: `${shellWord(python)} -m venv ${venv} && ${venv}/bin/python -m pip install ${name}`,
    };
  }
  // A trace does not record the operating system, so guess it from the path.
  return { fix, run: shellCommand([python, '-m', 'pip', 'install', name], python.includes('\\') ? 'win32' : 'linux') };
}

function missingModule([module = '']: string[], attempt: Attempt): Cause {
  const { venv } = attempt.facts;
  const cause = msg('diagnosis.python.no-module', 'Python cannot find the module `{module}`.', { module });
  if (venv) {
    return {
      cause,
      fix: msg(
        'diagnosis.python.venv-fix',
        'There is a virtual environment nearby, but another Python was used. Start the server with `{venv}`.',
        { venv },
      ),
      remedy: commandRemedy(venv),
    };
  }
  const [top = '', ...inner] = module.split('.');
  if (inner.length > 0) return { cause, fix: wrongVersionFix(top) };
  return { cause, ...explainInstall(top, attempt) };
}

const wrongVersionFix = (name: string) =>
  msg(
    'diagnosis.python.version-fix',
    'Check the spelling. If it is right, the code was written for another version of `{name}`, or your own file `{name}.py` hides the package.',
    { name },
  );

export const PYTHON_SYMPTOMS: Symptom[] = [
  [
    /No module named '[\w.]+'; '(\w+)' is not a package|from partially initialized module '(mcp|fastmcp)'/,
    ([hidden, circular = '']) => ({
      cause: msg('diagnosis.python.shadowed', 'Your file `{name}.py` hides the package of the same name.', {
        name: hidden ?? circular,
      }),
      fix: msg('diagnosis.python.shadowed-fix', 'Rename the file, for example to `server.py`.'),
    }),
  ],
  [/No module named '?([\p{L}\p{N}_.-]+)/u, missingModule],
  [
    /ImportError: cannot import name '(\w+)' from '(\w+)([\w.]*)'/,
    ([name = '', top = '', inner]) => ({
      cause: msg('diagnosis.python.no-name', 'The module `{module}` has no `{name}`.', { module: top + inner, name }),
      fix: wrongVersionFix(top),
    }),
  ],
  [
    /attempted relative import with no known parent package/,
    () => ({
      cause: msg('diagnosis.python.relative-import', 'The script uses a relative import, but was run as a file.'),
      fix: msg(
        'diagnosis.python.relative-import-fix',
        'Run it as a module from the folder above its package: `python -m package.server`.',
      ),
    }),
  ],
  [
    /^KeyError: '([A-Z][A-Z\d_]+)'$/,
    ([name = '']) => ({
      cause: msg('diagnosis.python.no-variable', 'The server needs `{name}`, which is not set.', { name }),
      fix: msg(
        'diagnosis.python.no-variable-fix',
        'If it is an environment variable, pass it: `-e {name}=VALUE`, `--env-file .env`, or “Edit and retry” in the page.',
        { name },
      ),
    }),
  ],
  [
    /^Unicode(?:De|En)codeError: '(gbk|cp\d+|charmap|ascii)' codec/,
    ([codec = '']) => ({
      cause: msg(
        'diagnosis.python.encoding',
        "Python used the system's encoding ({codec}), which cannot handle this text.",
        { codec },
      ),
      fix: msg('diagnosis.python.encoding-fix', 'Set `PYTHONUTF8=1`, or pass `encoding="utf-8"` to `open`.'),
      remedy: {
        label: msg('remedy.utf8', 'Set PYTHONUTF8=1'),
        change: { kind: 'variable', name: 'PYTHONUTF8', to: '1' },
      },
    }),
  ],
  [
    /RuntimeWarning: coroutine '([\w.]+)' was never awaited/,
    ([name = '']) => ({
      cause: msg(
        'diagnosis.python.not-awaited',
        '`{name}` is async and was never awaited, so the server did not run.',
        { name },
      ),
      fix: msg('diagnosis.python.not-awaited-fix', 'Call `mcp.run()`, or pass the coroutine to `asyncio.run(…)`.'),
    }),
  ],
  [
    /Already running asyncio in this thread/,
    () => ({
      cause: msg('diagnosis.python.nested-loop', '`mcp.run()` was called inside an async function.'),
      fix: msg(
        'diagnosis.python.nested-loop-fix',
        'It starts its own event loop. Call it outside any async function, without `asyncio.run`.',
      ),
    }),
  ],
  [
    /Python was not found; run without arguments to install from the Microsoft Store/,
    () => ({
      cause: msg('diagnosis.python.store-shortcut', 'That command is only a Windows shortcut to the Microsoft Store.'),
      fix: msg('diagnosis.python.store-shortcut-fix', 'Use `py`, or the full path of an installed `python.exe`.'),
      remedy: commandRemedy('py'),
    }),
  ],
];
