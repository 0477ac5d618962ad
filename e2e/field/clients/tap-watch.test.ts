import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../support/check.ts';
import { uvRun } from '../../support/field.ts';
import { runProcess } from '../../support/index.ts';
import { readTap } from '../../support/tap.ts';
import { watchedServer } from '../../support/tap-watch.ts';

const server = (module, name) => `from ${module} import ${name}

mcp = ${name}("notes")

@mcp.tool()
def greet():
    """Greets the user."""
    return "Hello"

# @mcp.tool()
def wave():
    """Waves at the user."""
    return "o/"

mcp.run()
`;

test.each([
  ['mcp1', server('mcp.server.fastmcp', 'FastMCP'), '2025-11-25'],
  ['mcp2', server('mcp.server', 'MCPServer'), '2026-07-28'],
])(
  "Python's %s client and server keep working across an edit, a broken save and a recovery",
  async (sdk, source, revision) => {
    const { entry, path, home } = watchedServer(source, 'server.py', uvRun(sdk));
    const host = uvRun(sdk, join(import.meta.dirname, 'reloading-host.py'), JSON.stringify(entry), path);
    const { code, stdout, stderr } = await runProcess(host);
    expect(code, stderr).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      first: 'Hello',
      edited: 'Hi',
      added: ['greet', 'wave'],
      broken: expect.stringMatching(/SyntaxError.*server\.py, line 6/s),
      mended: 'Hello',
      removed: ['greet'],
    });
    const trace = readTap(home);
    expect(trace.conversation.connection).toMatchObject({ revision, count: 4 });
    const { findings } = await check([trace.path]);
    expect(findings.filter(({ severity }) => severity !== 'hint').map(({ rule }) => rule)).toEqual(['server-exited']);
  },
  180_000,
);
