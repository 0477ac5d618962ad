import { describe, expect, test } from 'vitest';
import { script } from '../../../trace/test/script.ts';
import { diagnose } from '../diagnose.ts';

/** The diagnosis of a process, as one text. With `code: null` the process does not end, and does not answer. */
function diagnoseOutput(commandLine: string, output: string, { code = 1, cwd = '/app', ...facts } = {}) {
  const [command, ...args] = commandLine.split(' ');
  const { conversation, record } = script();
  record({ type: 'connect', transport: 'stdio' });
  record({ type: 'process-start', command, args, cwd, env: {} });
  for (const text of output.split('\n')) record({ type: 'stderr', text });
  if (code !== null) record({ type: 'process-exit', code, signal: null });
  record({ type: 'investigation', text: '', facts });
  record({ type: 'close', failure: { kind: code === null ? 'timeout' : 'exited', message: 'It failed.' } });
  const { cause, fix, run = '', details } = diagnose(conversation.connection);
  return [
    cause.english,
    fix.english,
    run,
    ...details.map((pair) => pair.map(({ english }) => english).join(': ')),
  ].join(' | ');
}

const traceback = (error: string, frame = '') =>
  `Traceback (most recent call last):\n  File "/app/server.py", line 2, in <module>\n    code()\n${frame}${error}`;
const thrown = (error: string, file = '/app/server.js') => `${error}\n    at main (${file}:3:1)\n`;
const MCP_1 = { mcpVersion: '1.30.0' };
const MCP_2 = { mcpVersion: '2.4.1' };
const QUIET = { code: 0 };
const SILENT = { code: null };

/** By family: the command, what it prints, what the diagnosis must say, and what was found on the machine. */
const CASES: Record<string, [string, string, RegExp, object?][]> = {
  Python: [
    ['python s.py', traceback("KeyError: 'US'"), /^The server crashed: KeyError: 'US'.*`server.py, line 2`/],
    [
      'python s.py',
      traceback("KeyError: 'KEY'", '  File "<frozen os>", line 679, in __getitem__\n'),
      /needs `KEY`.*-e KEY=/,
    ],
    [
      'python s.py',
      "optional: No module named 'ujson'\nPlease set DATABASE_URL",
      /^The server exited with code 1: Please set.*-e DATABASE_URL=/,
    ],
    [
      'python s.py',
      `${traceback("ModuleNotFoundError: No module named 'ujson'")}\nno database`,
      /may be the reason.*Last output: no database/,
    ],
    ['python s.py', traceback("NameError: name 'API_KEY' is not defined"), /crashed: NameError.* \| Look at/],
    [
      'python s.py',
      traceback("ModuleNotFoundError: No module named 'mcp.server.fastmcp'"),
      /`mcp` 2.4.1 is installed.*MCPServer.*pip install 'mcp<2'/,
      MCP_2,
    ],
    [
      'uvx weather',
      traceback("AttributeError: 'Server' object has no attribute 'list_tools'"),
      /of `mcp` 1.x.*--with "mcp<2"/,
      MCP_2,
    ],
    [
      'python s.py',
      traceback("AttributeError: 'Server' object has no attribute 'list_tool'"),
      /^The server crashed/,
      MCP_1,
    ],
    [
      'uv run s.py',
      traceback("ModuleNotFoundError: No module named 'mcp.server.mcpserver'"),
      /1.30.0 is installed.*uv add 'mcp>=2'/,
      MCP_1,
    ],
    [
      'uvx excel',
      traceback("TypeError: FastMCP.__init__() got an unexpected keyword argument 'version'"),
      /argument `version`.*1.30.0/,
      MCP_1,
    ],
    ['uvx weather', traceback("ModuleNotFoundError: No module named 'httpx'"), /only what the package declares/],
    [
      'python s.py',
      traceback("ModuleNotFoundError: No module named 'tools'"),
      /in `\/app\/src`.*PYTHONPATH/,
      { moduleFolder: '/app/src' },
    ],
    ['python s.py', traceback("ModuleNotFoundError: No module named 'cgi'"), /no longer include/],
    [
      'uvx weather',
      "<coroutine object main at 0x7f>\nsys:1: RuntimeWarning: coroutine 'main' was never awaited",
      /project.scripts/,
    ],
    [
      'python s.py',
      traceback(
        'pydantic_core.ValidationError: 1 validation error for Settings\napi_key\n  Field required [type=missing]',
        '  File "/v/site-packages/pydantic_settings/main.py", line 1\n',
      ),
      /no value for `api_key`/,
    ],
    [
      'python s.py',
      traceback("FileNotFoundError: [Errno 2] No such file or directory: 'data.csv'"),
      /crashed: FileNot.*relative path.*`\/app`/,
    ],
    ['python s.py', '', /`fastmcp run s.py`/, { ...QUIET, neverRuns: 'fastmcp' }],
    ['python s.py', '--Return--', /cannot work over stdio/, SILENT],
    ['python s.py', '> /app/s.py(3)<module>()\n(Pdb) ', /cannot work over stdio.*debugpy/, SILENT],
    [
      'python s.py',
      "ERROR:    [Errno 98] error while attempting to bind on address ('127.0.0.1', 8000): address already in use\nINFO:     Waiting for application shutdown.\nINFO:     Application shutdown complete.",
      /^Port 8000 is/,
    ],
  ],
  Node: [
    [
      'node s.js',
      thrown(
        `Error [ERR_PACKAGE_PATH_NOT_EXPORTED]: Package subpath './v3' is not defined by "exports" in /app/node_modules/zod/package.json imported from /app/node_modules/a/b.js`,
      ),
      /version of `zod` has no `.\/v3`.*npm ls zod/,
    ],
    ['node s.js', thrown('TypeError: server.tool is not a function'), /installed version has no `tool`/],
    [
      'npx docs',
      thrown('ReferenceError: TransformStream is not defined'),
      /Node 16.20.2 is too old.*18 or later/,
      { nodeVersion: '16.20.2' },
    ],
    [
      'node s.js',
      thrown('ReferenceError: Response is not defined'),
      /^The server crashed.*`server.js, line 3`/,
      { nodeVersion: '22.1.0' },
    ],
    [
      'npx docs',
      thrown("SyntaxError: Unexpected token '??='"),
      /14.21.3 is probably too old/,
      { nodeVersion: '14.21.3' },
    ],
    [
      'npx docs',
      thrown("Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported from /h/_npx/1/a.js"),
      /npx installed is incomplete/,
    ],
    ['node s.js', thrown('Error: BRAVE_API_KEY environment variable is required'), /-e BRAVE_API_KEY=/],
    [
      'node s.js',
      "Error: Cannot find module 'optional'\nThe database is down",
      /may be the reason.*Last output: The database is down/,
    ],
    [
      'node s.js',
      thrown('Error: Server does not support tools (required for tools/list)'),
      /Add `tools` to `capabilities`/,
    ],
    [
      'npx docs',
      thrown('TypeError: x', '/h/node_modules/docs/a.js'),
      /Correct that error.*Where: \/h\/node_modules\/docs\/a.js, line 3/,
    ],
  ],
  JVM: [
    [
      'java -jar s.jar',
      'Exception in thread "main" java.lang.IllegalStateException: no config\n\tat S.main(S.java:9)\nCaused by: java.lang.NumberFormatException: For input string: "x"\n\tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n\tat S.port(S.java:4)\n\t... 1 more',
      /crashed: java.lang.NumberFormatException.*`S.java, line 4`.*Java/,
    ],
    [
      'mvn exec:java',
      '[WARNING] \njava.lang.IllegalStateException: no config\n    at demo.S.main (S.java:9)\n[INFO] BUILD FAILURE\n[ERROR] Failed to execute goal exec: no config',
      /crashed: java.lang.IllegalStateException.*`S.java, line 9`/,
    ],
    [
      'mvn exec:java',
      '[ERROR] /app/S.java:[3,9] cannot find symbol\n[INFO] BUILD FAILURE',
      /could not be built.*`S.java, line 3`/,
    ],
    [
      'java -jar s.jar',
      'Exception in thread "main" java.lang.UnsupportedClassVersionError: S has been compiled by a more recent version of the Java Runtime (class file version 65.0), this version of the Java Runtime only recognizes class file versions up to 52.0',
      /needs Java 21 or later.*Java 8/,
    ],
    ['java -jar s.jar', 'no main manifest attribute, in s.jar', /does not name a main class/],
    [
      'java Nope',
      'Error: Could not find or load main class Nope\nCaused by: java.lang.ClassNotFoundException: Nope',
      /cannot find the class `Nope`/,
    ],
    [
      'java -jar s.jar',
      'Description:\n\nWeb server failed to start. Port 8080 was already in use.\n\nAction:\n\nIdentify and stop the process',
      /^Port 8080/,
    ],
    ['java -jar s.jar', 'Started App in 4.0 seconds', /server.stdio=true/, SILENT],
  ],
  Go: [
    [
      './server',
      'panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:4 +0x28\nexit status 2',
      /crashed: panic: assignment.*`main.go, line 4`.*In Go/,
    ],
    [
      'go run .',
      '# app\n./main.go:2:14: declared and not used: x\n./main.go:3:2: undefined: f',
      /could not be built.*not used.*`main.go, line 2`/,
    ],
    ['go run .', 'go: go.mod file not found in current directory or any parent directory', /no `go.mod`/],
    ['go run .', '2026/01/01 10:00:00 no database\nexit status 1', /code 1: 2026\S+ \S+ no database/],
    ['go run .', '', /ServeStdio/, QUIET],
  ],
  Rust: [
    [
      './server',
      "\nthread 'main' (27) panicked at src/main.rs:2:27:\ncalled `Result::unwrap()` on an `Err` value: NotPresent\nnote: run with `RUST_BACKTRACE=1`",
      /crashed: called.*`main.rs, line 2`.*Rust panic/,
    ],
    [
      'cargo run',
      'warning: unused\n --> src/a.rs:1:1\nerror[E0425]: cannot find function `f`\n --> src/main.rs:2:2\nerror: could not compile `s`',
      /could not be built: error\[E0425\].*`main.rs, line 2`/,
    ],
    ['cargo run', 'error: could not find `Cargo.toml` in `/app` or any parent directory', /--manifest-path/],
    ['cargo run', '   Compiling tokio v1.48.0', /download or a build/, SILENT],
  ],
  '.NET': [
    [
      './Server',
      'Unhandled exception. System.InvalidOperationException: no config\n   at Program.Main() in C:\\app\\Program.cs:line 7',
      /crashed: System.Invalid.*`Program.cs, line 7`.*\.NET/,
    ],
    [
      'dotnet run',
      '/app/Program.cs(5,3): error CS1061: No such member [/app/a.csproj]\nThe build failed.',
      /could not be built.*`Program.cs, line 5`/,
    ],
    ['dotnet run', "Couldn't find a project to run. Ensure a project exists in /app", /--project/],
  ],
  'Any program': [
    ['./server', 'INFO Caching users collection...', /looks like slow work/, SILENT],
    ['./server', 'Error: Database at db/LOCK is already locked by another process', /a copy of this server/],
    ['python s.py', traceback("ZoneInfoNotFoundError: 'No time zone found with key CST'"), /name `CST`.*tzdata/],
    [
      'python s.py',
      traceback("TypeError: FastMCP() got unexpected keyword argument(s): 'dependencies'"),
      /does not accept the argument `dependencies`/,
    ],
    [
      'node s.js',
      thrown("Error: ENOENT: no such file or directory, mkdir '/logs'"),
      /probably builds `\/logs`/,
      { cwd: '/' },
    ],
    ['node s.js', thrown("Error: ENOENT: no such file or directory, mkdir '/logs'"), / \| Look at `server.js/],
    ['node s.js', thrown("Error: EACCES: permission denied, open '/etc/key'"), / \| Look at `server.js/, { cwd: '/' }],
    ['./server', 'open config.yaml: no such file or directory', /`config.yaml` is a relative path/],
    ['python s.py', traceback('ValueError: NOTES_TOKEN environment variable required'), /-e NOTES_TOKEN=/],
  ],
  'Evidence that also fits something else': [
    ['python s.py', 'Cannot reach the database on port 5432', /^The server exited with code 1: Cannot reach/],
    [
      'python s.py',
      traceback("ModuleNotFoundError: No module named 'datetime.date'; 'datetime' is not a package"),
      /^`datetime` is a single file.*from datetime import date/,
    ],
    [
      'python notion.py',
      traceback("ModuleNotFoundError: No module named 'notion.client'; 'notion' is not a package"),
      /^Your file `notion.py` hides/,
    ],
    ['python s.py', "WARNING: No module named 'ujson', falling back to json", /^The program finished/, QUIET],
    ['python s.py', traceback("UnicodeEncodeError: 'ascii' codec can't encode characters"), /^The server crashed/],
    ['python s.py ~/notes', 'database notes does not exist', / \| Read its last output/],
    ['python s.py ~/notes', '/app/~/notes does not exist', /Only a shell turns/],
    ['./server', 'cannot load env: .env: No such file or directory', /^The server exited/],
    [
      'npx tsx s.ts',
      thrown("Error: Cannot find module 'zod'\nRequire stack:\n- /app/s.ts", '/h/_npx/1/node_modules/tsx/a.cjs'),
      /Run `npm install`/,
    ],
    [
      'npx weather',
      thrown("Error: Cannot find module 'zod'\nRequire stack:\n- /h/_npx/1/a.js"),
      /npx installed is incomplete/,
    ],
    [
      'mvn exec:java',
      '[WARNING] /a/App.java:[12,5] old() is deprecated\nNo notes',
      /^The server exited with code 1: No notes/,
    ],
    ['docker run -i --rm weather -d', '', /^The program finished/, QUIET],
    ['docker run --rm weather -i', '', /^Without `-i`/, QUIET],
    ['docker mcp gateway run', 'Reading', /^It failed/, SILENT],
  ],
  Launchers: [
    [
      'npx weather',
      "npm ERR! code ENOENT\nnpm ERR! enoent ENOENT: no such file or directory, lstat 'C:\\a\\${APPDATA}'\nnpm ERR! enoent",
      /variable `APPDATA`, which is not set/,
    ],
    ['docker run --rm weather', '', /^Without `-i`/, QUIET],
    ['docker run --rm weather', 'Listening', /^Without `-i`/, SILENT],
    ['docker run --rm -i weather', '', /^The program finished/, QUIET],
    ['docker compose run weather', '', /^The program finished/, QUIET],
    ['docker run -di weather', '3f2a', /^With `-d`/, QUIET],
    ['docker run -it weather', 'the input device is not a TTY', /without `-t`/],
    [
      'docker run weather',
      "docker: Cannot connect to the Docker daemon at unix:///x.\nSee 'docker run --help'.",
      /engine cannot be reached/,
      { code: 125 },
    ],
    ['docker run weather', traceback('ZeroDivisionError: division by zero'), /^The server crashed/],
    [
      'npx weather',
      'npm error could not determine executable to run\nnpm error A complete log of this run',
      /needs a `bin`/,
    ],
    [
      'npx weather',
      '/h/node_modules/.bin/weather: 1: import: not found\n/h/node_modules/.bin/weather: 2: Syntax error: "(" unexpected',
      /no `#!` line/,
    ],
    ['/opt/npx weather', "/usr/bin/env: 'node': No such file or directory", /needs `node`, which is not on the PATH/],
    [
      'uvx wether',
      'error: No solution found\n  cause: Because wether was not found in the package registry and you require wether',
      /no package `wether`/,
    ],
    [
      'uv run s.py',
      'error: Failed to spawn: s.py\n  cause: No such file or directory (os error 2)',
      /uv cannot find `s.py`/,
    ],
    ['uv --directory ~/app run s.py', 'error: No such file or directory (os error 2)', /Only a shell turns `~`/],
    ['./server', 'Usage:\n  server [command]\n\nAvailable Commands:\n  stdio', /another argument/, QUIET],
  ],
};

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  test.each(cases.map(([command, output, expected, facts]) => ({ command, output, expected, facts })))(
    '$command is diagnosed as $expected',
    ({ command, output, expected, facts }) => expect(diagnoseOutput(command, output, facts)).toMatch(expected),
  );
});

test('a session from before the recording is not blamed on replicas', () => {
  const { conversation, record } = script();
  record({ type: 'connect', transport: 'http' });
  const frame = record({ type: 'frame', from: 'client', text: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' });
  const headers = [['Mcp-Session-Id', 'old']];
  const request = record({ type: 'http-request', method: 'POST', url: 'http://localhost/mcp', headers, frame });
  record({ type: 'http-response', request, status: 400, statusText: '', headers: [] });
  record({ type: 'http-body', request, text: 'No valid session ID provided' });
  expect(conversation.connection.attempt.http.exchanges).toMatchObject([
    { method: 'tools/list', body: expect.any(String) },
  ]);
  expect(diagnose(conversation.connection)).toBeUndefined();
});

test('a very long argument does not stall the search for a language', () => {
  expect(diagnoseOutput(`./server ${'a'.repeat(1_000_000)}`, '', QUIET)).toMatch(/^The program finished/);
});
