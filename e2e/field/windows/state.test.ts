import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startHttpDemo, targets } from '../../support/index.ts';
import { readTap } from '../../support/tap.ts';
import { owned } from '../../support/vitest.ts';
import { reportOf, windowsForFile } from './each-file.ts';
import { host } from './servers.ts';
import { CLI, DEMO, NODE, PROJECT, STATE } from './wine.ts';

const windows = windowsForFile();

test('a host on the SDK calls through a tap and npx, and the trace is under %LOCALAPPDATA%', async () => {
  const entry = { command: NODE, args: [CLI, 'tap', '--', 'npx', 'notes-server', '中 文'] };
  expect(reportOf(await windows.run(host(entry, 'environment')))).toMatchObject({ argv: ['中 文'], cwd: PROJECT });
  const { calls, events } = readTap(windows.path(STATE));
  expect(calls).toEqual(['environment ok']);
  expect(events.at(-1).type).toBe('close');

  expect((await windows.cli(['prune', '--older-than', '0d'])).code).toBe(0);
  expect(readdirSync(windows.path(`${STATE}\\traces`))).toEqual([]);
});

test('an HTTP tap passes a call to a server', async () => {
  const { url } = await owned(startHttpDemo(targets.demo));
  const env = { MCP_INSPECT_HOME: `${PROJECT}\\状态` };
  const tap = windows.start([NODE, CLI, 'tap', '--listen', '0', '--', url], { env });
  const [address] = await tap.waitFor('stdout', /http:\/\/localhost:\d+\/mcp(?=\n)/);
  expect((await windows.cli(['call', 'create_task', 'title=写文档', '--', address])).stdout).toContain('写文档');
  await tap.stop();
  expect(readTap(windows.path(env.MCP_INSPECT_HOME)).calls).toEqual(['create_task ok']);
});

test('a trace, its export and a baseline are written and read again by paths with backslashes', async () => {
  windows.write({ '记录 一/empty': '' });
  const [trace, html, baseline] = ['调用.jsonl', '调用.html', '基线.json'].map((name) => `.\\记录 一\\${name}`);
  for (const args of [
    ['list', '--trace', trace, '--', ...DEMO],
    ['export', trace, '--output', html],
    ['diff', baseline, '--update', '--', ...DEMO],
    ['diff', baseline, trace, '--fail-on', 'change'],
    ['check', trace],
  ]) {
    const { code, stderr } = await windows.cli(args);
    expect(code, `${args[0]}: ${stderr}`).toBe(0);
  }
  expect(existsSync(windows.path(`${PROJECT}\\${html}`))).toBe(true);
  expect(readFileSync(windows.path(`${PROJECT}\\${baseline}`), 'utf8')).toContain('create_task');
});
