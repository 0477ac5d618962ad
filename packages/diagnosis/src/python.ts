import { shellCommand, shellWord } from '@mcp-inspect/protocol/shell';
import type { Attempt } from '@mcp-inspect/trace/attempt';
import type { Cause } from './diagnosis.ts';
import { briefPath } from './spawn.ts';
import { interpreterOf, type Symptom } from './symptom.ts';

/** A module's name is not always its package's, so a command is offered only for those that we know. */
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

function installCommand(module: string, attempt: Attempt): string | undefined {
  const name = PACKAGES.get(module);
  const python = interpreterOf(attempt);
  if (name && /(^|[\\/])uv(\.exe)?$/.test(python)) return `uv add ${name}`;
  if (!name || !/(^|[\\/])(python[\d.]*|py)(\.exe)?$/i.test(python)) return undefined;
  if (SYSTEM_PYTHON.test(python)) {
    const venv = shellWord(`${attempt.start?.cwd ?? '.'}/.venv`);
    return `${shellWord(python)} -m venv ${venv} && ${venv}/bin/python -m pip install ${name}`;
  }
  // A trace does not say which system made it, but its paths do.
  return shellCommand([python, '-m', 'pip', 'install', name], python.includes('\\') ? 'win32' : 'linux');
}

function missingModule([module = '']: string[], attempt: Attempt): Cause {
  const { venv } = attempt.facts;
  const cause = `Python cannot find the module \`${module}\`.`;
  if (venv) {
    return {
      cause,
      fix: `There is a virtual environment nearby, but another Python was used. Start the server with \`${venv}\`.`,
      remedy: { label: `Use ${briefPath(venv)}`, change: { kind: 'command', to: venv } },
    };
  }
  const [top = '', ...inner] = module.split('.');
  if (inner.length > 0) return { cause, fix: wrongVersion(top) };
  const run = installCommand(top, attempt);
  if (run?.includes(' -m venv ')) {
    return { cause, fix: 'Install it in a virtual environment, then retry: that environment will be offered.', run };
  }
  const install = run ? 'Install it for the Python that was used' : 'Install its package for the Python that was used';
  return { cause, fix: `${install}, or start the server with the Python that has it.`, run };
}

const wrongVersion = (name: string) =>
  `Check the spelling. If it is right, the code was written for another version of \`${name}\`, or a file of yours named \`${name}.py\` hides the package.`;

export const PYTHON_SYMPTOMS: Symptom[] = [
  [
    /No module named '[\w.]+'; '(\w+)' is not a package|from partially initialized module '(mcp|fastmcp)'/,
    ([hidden, circular]) => ({
      cause: `A file of yours, \`${hidden ?? circular}.py\`, hides the package of that name.`,
      fix: 'Rename the file, to `server.py` for example.',
    }),
  ],
  [/No module named '?([\p{L}\p{N}_.-]+)/u, missingModule],
  [
    /ImportError: cannot import name '(\w+)' from '(\w+)([\w.]*)'/,
    ([name, top = '', inner]) => ({
      cause: `The module \`${top}${inner}\` has no \`${name}\`.`,
      fix: wrongVersion(top),
    }),
  ],
  [
    /attempted relative import with no known parent package/,
    () => ({
      cause: 'The script uses a relative import, but was run as a file.',
      fix: 'Run it as a module from the folder above its package: `python -m package.server`.',
    }),
  ],
  [
    /^KeyError: '([A-Z][A-Z\d_]+)'$/,
    ([name]) => ({
      cause: `The server needs \`${name}\`, which is not set.`,
      fix: `If it is an environment variable, pass it: \`-e ${name}=VALUE\`, \`--env-file .env\`, or “Edit and retry” in the page.`,
    }),
  ],
  [
    /^Unicode(?:De|En)codeError: '(gbk|cp\d+|charmap|ascii)' codec/,
    ([codec]) => ({
      cause: `Python used the system's encoding (${codec}) for text that does not fit it.`,
      fix: 'Set `PYTHONUTF8=1`, or pass `encoding="utf-8"` to `open`.',
      remedy: { label: 'Set PYTHONUTF8=1', change: { kind: 'variable', name: 'PYTHONUTF8', to: '1' } },
    }),
  ],
  [
    /RuntimeWarning: coroutine '([\w.]+)' was never awaited/,
    ([name]) => ({
      cause: `\`${name}\` is async and was never awaited, so the server did not run.`,
      fix: 'Call `mcp.run()`, or hand the coroutine to `asyncio.run(…)`.',
    }),
  ],
  [
    /Already running asyncio in this thread/,
    () => ({
      cause: '`mcp.run()` was called inside an async function.',
      fix: 'It starts its own event loop: call it from plain code, without `asyncio.run`.',
    }),
  ],
  [
    /Python was not found; run without arguments to install from the Microsoft Store/,
    () => ({
      cause: 'That command is only a Windows shortcut to the Microsoft Store.',
      fix: 'Use `py`, or the full path of an installed `python.exe`.',
      remedy: { label: 'Use py', change: { kind: 'command', to: 'py' } },
    }),
  ],
];
