import { expect, test } from 'vitest';
import { folderWith, homeAt } from '../support/folders.ts';
import { runCli, targets } from '../support/index.ts';

const [command, faulty] = targets.faulty;

test("an entry's tool timeout limits calls and not the start, and its start timeout the start", async () => {
  const slow = `command = '${command}'\nargs = ['slow.mjs']`;
  const cwd = folderWith({
    'slow.mjs': `await new Promise((done) => setTimeout(done, 400));\nawait import(${JSON.stringify(faulty)});`,
    'config.toml': `[mcp_servers.tool]\n${slow}\ntool_timeout_sec = 0.2\n[mcp_servers.start]\n${slow}\nstartup_timeout_sec = 0.1`,
  });
  const run = (...args) => runCli([...args, '--config', 'config.toml'], { cwd });
  const [tool, start, overridden] = await Promise.all([
    run('call', 'hang', '--server', 'tool'),
    run('list', '--server', 'start'),
    run('list', '--server', 'start', '--timeout', '60000'),
  ]);
  expect(tool).toMatchObject({ code: 4, stderr: expect.stringContaining('No reply to tools/call within 200 ms') });
  expect(start).toMatchObject({ code: 4, stderr: expect.stringContaining('100 ms') });
  expect(overridden.code).toBe(0);
});

test('a desktop host finds a command in ~/.local/bin, with a hint that this varies', async () => {
  const home = folderWith({
    '.local/bin/my-uvx': `#!/bin/sh\nexec '${command}' '${faulty}'`,
    'claude_desktop_config.json': { mcpServers: { a: { command: 'my-uvx' } } },
  });
  const options = { cwd: home, env: homeAt(home) };
  const [started, checked] = await Promise.all([
    runCli(['list', 'tools', '--as-desktop', '--', 'my-uvx'], options),
    runCli(['check', '--json', '--fail-on', 'warning', '--config', 'claude_desktop_config.json'], options),
  ]);
  expect(started).toMatchObject({ code: 0, stderr: expect.stringContaining('varies by machine') });
  expect(checked.code).toBe(0);
  expect(JSON.parse(checked.stdout).findings).toMatchObject([{ rule: 'config-path', severity: 'hint' }]);
});
