import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { runCli } from '../support/index.ts';
import { python } from '../support/interop.ts';

const SERVER = `from mcp.server.fastmcp import FastMCP
mcp = FastMCP("天气", port=0)

@mcp.tool()
def forecast(city: str) -> str:
    return city

mcp.run()
`;
const PORT_TAKEN = `import socket; taken = socket.create_server(("127.0.0.1", 0))
mcp.settings.port = taken.getsockname()[1]
mcp.run(transport="sse")`;

async function diagnosis(name, text) {
  const { code, stderr } = await runCli(['list', '--', python(), name], { cwd: folderWith({ [name]: text }) });
  expect(code, stderr).toBe(4);
  return stderr.slice(stderr.indexOf('Could not connect.'));
}

test.each([
  ['-> str:', '-> str', /crashed: SyntaxError.*`server.py, line 5`/s],
  ['@mcp.tool()', '@mcp.tool', /crashed: TypeError.*`server.py, line 4`/s],
  ['from mcp', 'import 天气; from mcp', /cannot find the module `天气`/],
  ['from mcp', 'from .tools import x; from mcp', /relative import.*python -m/s],
  ['from mcp', 'import os; os.environ["WEATHER_KEY"]; from mcp', /-e WEATHER_KEY=VALUE/],
  ['from mcp', 'open(__file__, encoding="ascii").read(); from mcp', /PYTHONUTF8=1/],
  ['import FastMCP', 'import FastMcp', /`mcp.server.fastmcp` has no `FastMcp`/],
  ['mcp.run()', '', /without starting a server/],
  ['mcp.run()', 'mcp.run_stdio_async()', /never awaited/],
  ['mcp.run()', 'async def main(): mcp.run()\nimport asyncio; asyncio.run(main())', /inside an async function/],
  ['mcp.run()', PORT_TAKEN, /Port \d+ is already in use/],
  ['mcp.run()', 'mcp.run(transport="streamable-http")', /uses HTTP at `http:\/\/127.0.0.1:\d+\/mcp`/],
  ['mcp.run()', 'mcp.run(transport="sse")', /uses HTTP at `http:\/\/127.0.0.1:\d+\/sse`/],
])('%j written as %j', async (right, wrong, expected) => {
  expect(await diagnosis('server.py', SERVER.replace(right, wrong))).toMatch(expected);
});

test('a server named mcp.py', async () => {
  expect(await diagnosis('mcp.py', SERVER)).toContain('`mcp.py` hides the package');
});
