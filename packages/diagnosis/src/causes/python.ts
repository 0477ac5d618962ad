import { msg } from '@mcp-inspect/i18n';
import { commandRemedy, passVariableFix, variableRemedy } from '../remedies.ts';
import { exitedZeroBeforeHandshake, type Language, type ProcessCause, printed } from './known-cause.ts';
import { PYTHON_IMPORT_CAUSES } from './python-imports.ts';

/** Matches pdb's prompt, the location where pdb stopped, or the error that pdb raises when it quits. */
const PDB = /^\((?:Pdb|Pdb\+\+)\)|^ipdb>|^> .+\(\d+\)[\w<>]+\(\)|^--(?:Return|Call)--$|^bdb\.BdbQuit/;

export const PDB_CAUSE = {
  evidence: PDB,
  isFatal: true,
  cause: msg(
    'diagnosis.python.pdb',
    'The server stopped in pdb, as at `breakpoint()`. pdb cannot work over stdio: it needs stdin and stdout, which carry the protocol.',
  ),
  fix: msg(
    'diagnosis.python.pdb-fix',
    'Remove it, or set `PYTHONBREAKPOINT=0`. To debug, install debugpy, start the server with `python -m debugpy --listen 5678 server.py`, and attach your editor to port 5678.',
  ),
} satisfies ProcessCause;

const CAUSES: ProcessCause[] = [
  ...PYTHON_IMPORT_CAUSES,
  PDB_CAUSE,
  {
    evidence: /^KeyError: '(\w+)'$/,
    // Any dict raises the same error, so the last frame must be that of `os.environ`.
    when: ({ lines }) =>
      /(<frozen os>|[\\/]os\.py)", line \d+, in __getitem__/.test(
        lines.findLast(({ text }) => /^\s*File "/.test(text))?.text ?? '',
      ),
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.python.no-variable', 'The server needs `{name}`, which is not set.', { name }),
    fix: ({ groups: [name = ''] }) => passVariableFix(name),
  },
  {
    evidence: /ValidationError: \d+ validation errors? for (\w+)/,
    when: (found) => printed(found, /pydantic_settings/) && printed(found, /\[type=missing/),
    cause: ({ lines, groups: [name = ''] }) =>
      msg('diagnosis.python.no-settings', 'The settings class `{name}` got no value for {fields}.', {
        name,
        fields: lines.filter((_, at) => lines[at + 1]?.text.includes('[type=missing')).map(({ text }) => `\`${text}\``),
      }),
    fix: msg(
      'diagnosis.python.no-settings-fix',
      'Pass each as an environment variable: `-e NAME=VALUE`, or `--env-file .env`. The server looks for its own `.env` in the working folder.',
    ),
  },
  {
    // An ASCII encode error is left out: it comes from code that asks for ASCII itself, so PYTHONUTF8 cannot help.
    evidence: /^Unicode(?:De|En)codeError: '(gbk|cp\d+|charmap|ascii)' codec(?<!EncodeError: 'ascii' codec)/,
    cause: ({ groups: [codec = ''] }) =>
      msg('diagnosis.python.encoding', 'Python used the encoding {codec}, which cannot handle this text.', { codec }),
    fix: msg('diagnosis.python.encoding-fix', 'Set `PYTHONUTF8=1`, or pass `encoding="utf-8"` to `open`.'),
    offer: () => ({ remedy: variableRemedy('PYTHONUTF8', '1') }),
  },
  {
    evidence: /^SyntaxError: (?:Non-UTF-8 code|Non-ASCII character|\(unicode error\) 'utf-8' codec)/,
    fix: msg('diagnosis.python.source-encoding-fix', 'Save the file as UTF-8, and run it with Python 3.'),
  },
  {
    evidence: /^<coroutine object ([\w.]+) at /,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.python.async-entry', "The package's command calls `{name}`, which is async, so it never ran.", {
        name,
      }),
    fix: msg(
      'diagnosis.python.async-entry-fix',
      'In `[project.scripts]`, name an ordinary function that passes it to `asyncio.run(…)`.',
    ),
    isFatal: true,
  },
  {
    evidence: /RuntimeWarning: coroutine '([\w.]+)' was never awaited/,
    when: exitedZeroBeforeHandshake,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.python.not-awaited', '`{name}` is async and was never awaited, so the server did not run.', {
        name,
      }),
    fix: msg('diagnosis.python.not-awaited-fix', 'Call `mcp.run()`, or pass the coroutine to `asyncio.run(…)`.'),
  },
  {
    evidence: /Already running asyncio in this thread/,
    cause: msg('diagnosis.python.nested-loop', '`mcp.run()` was called inside an async function.'),
    fix: msg(
      'diagnosis.python.nested-loop-fix',
      'It starts its own event loop. Call it outside any async function, without `asyncio.run`.',
    ),
  },
  {
    evidence: /ZoneInfoNotFoundError: .*key (.+?)'?$/,
    cause: ({ groups: [name = ''] }) =>
      msg('diagnosis.python.time-zone', 'Python knows no time zone with the name `{name}`.', { name }),
    fix: msg(
      'diagnosis.python.time-zone-fix',
      "Give a name such as `Asia/Shanghai`: the system's own name for the zone, such as `CST`, is often not one. If the name is right, install `tzdata`, which Windows needs.",
    ),
    source: 'https://github.com/modelcontextprotocol/servers/issues/231',
  },
  {
    evidence: /^ValueError: Unknown transport: /,
    fix: msg(
      'diagnosis.python.transport-fix',
      'Use `stdio`, `streamable-http` or `sse`. The name `http` exists only in the `fastmcp` package, and early versions of `mcp` have no `streamable-http`.',
    ),
  },
  {
    evidence: /The server object .* is of type .*fastmcp\.server.*\(expecting/,
    isFatal: true,
    cause: msg('diagnosis.python.other-cli', '`mcp run` cannot run a server that is made with the `fastmcp` package.'),
    fix: msg('diagnosis.python.other-cli-fix', 'Start it with `fastmcp run FILE`.'),
    source: 'https://github.com/JordyZomer/codeql-mcp/issues/2',
  },
  {
    evidence: /No server object found in/,
    isFatal: true,
    when: (found) => !printed(found, /\(expecting/),
    cause: msg('diagnosis.python.no-object', 'The `run` command found no server in the file.'),
    fix: msg(
      'diagnosis.python.no-object-fix',
      'Keep the server in a global variable called `mcp`, `server` or `app`, or name it: `server.py:NAME`.',
    ),
  },
  {
    evidence: /typer is required/,
    isFatal: true,
    cause: msg('diagnosis.python.no-cli', 'The `mcp` command needs packages that are not installed.'),
    fix: msg('diagnosis.python.no-cli-fix', 'Install `mcp[cli]` in place of `mcp`.'),
  },
  {
    evidence: /Python was not found; run without arguments to install from the Microsoft Store/,
    cause: msg('diagnosis.python.store-shortcut', 'That command is only a Windows shortcut to the Microsoft Store.'),
    fix: msg('diagnosis.python.store-shortcut-fix', 'Use `py`, or the full path of an installed `python.exe`.'),
    offer: () => ({ remedy: commandRemedy('py') }),
  },
  {
    when: (found) => exitedZeroBeforeHandshake(found) && found.attempt.facts.neverRuns,
    cause: msg(
      'diagnosis.python.never-runs',
      'The script finished without starting a server: it makes one, but never calls `run()`.',
    ),
    fix: ({ attempt: { facts, start } }) =>
      msg(
        'diagnosis.python.never-runs-fix',
        'End it with `mcp.run()`. Or leave it as it is, and start it with `{sdk} run {file}`.',
        {
          sdk: facts.neverRuns ?? '',
          file: start?.args.find((arg) => arg.endsWith('.py')) ?? 'FILE',
        },
      ),
  },
];

export const python: Language = {
  launcher: /^(python[\d.]*|py|uvx?|pipx|poetry|fastmcp|.+\.py)$/,
  crashes: [
    {
      // The members of an exception group are indented with `|`.
      error: /^(?:\s*\| )?((?:\w+\.)*\w*(?:Error|Exception|Timeout|NotFound|Denied)(?::.*|$))/,
    },
  ],
  serveFix: msg(
    'diagnosis.python.serve-fix',
    'Check that `mcp.run()` is reached. Under `python -m` or a package command, code below `if __name__ == "__main__"` in an imported file does not run. A file with no `run()` can be started with `mcp run FILE` or `fastmcp run FILE`.',
  ),
  causes: CAUSES,
};
