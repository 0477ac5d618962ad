import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, targets, tempDir } from '../support/index.ts';
import { runTraced } from '../support/traced.ts';

test.each(['application/json', 'text/event-stream'])('an endless body of %s is refused', async (type) => {
  const chunk = Buffer.alloc(1 << 20, 'x');
  const server = createServer((_, response) => {
    response.writeHead(200, { 'content-type': type }).write('data: ');
    new Readable({
      read(this: Readable) {
        this.push(chunk);
      },
    }).pipe(response);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const { code, stderr } = await runCli(['list', '--', `http://127.0.0.1:${server.address().port}/mcp`]);
  expect([code, stderr]).toEqual([4, expect.stringContaining('more than 128 MB')]);
});

test('an endless list stops at the limit of pages, and keeps them', async () => {
  const { stdout, stderr } = await runCli(['list', 'tools', '--json', '--', ...targets.extreme, '--endless-list']);
  expect(JSON.parse(stdout).tools).toHaveLength(10_000);
  expect(stderr).toContain('more than 10,000 pages');
});

test('an endless line is refused at the frame limit, and its start is kept', async () => {
  const { code, stderr, events } = await runTraced(['call', 'endless_line', '--', ...targets.extreme]);
  expect([code, stderr]).toEqual([4, expect.stringContaining('more than 128 MB in one message')]);
  expect(stderr).not.toContain('stdout-noise');
  expect(events).toContainEqual(
    expect.objectContaining({ type: 'stdout', text: expect.stringMatching(/^the line starts x/) }),
  );
});

const DEEP = '['.repeat(100_000) + ']'.repeat(100_000);

test.each([
  [['call', 'deep_result', '--json'], 0, DEEP],
  [['call', 'deep_result'], 0, 'deep done'],
  [['call', 'deep_text'], 0, '[[['],
  [['call', 'deep_error'], 5, ''],
  [['call', 'deep_noise'], 0, 'noise done'],
  [['call', 'deep_schema', 'a:={}'], 0, 'deep done'],
  [['list'], 0, 'deep_schema'],
  [['list', '--json'], 0, 'deep_schema'],
])('JSON nested 100,000 deep: %j', async (args, exitCode, printed) => {
  const { code, stdout, stderr } = await runCli([...args, '--', ...targets.extreme, '--deep-list']);
  expect(stderr).not.toMatch(/RangeError|call stack/);
  expect([code, stdout.replace(/\s+(?=[[\]])/g, '').includes(printed)]).toEqual([exitCode, true]);
});

test('a trace with such JSON can be compared, and exported with its findings', async () => {
  const { path } = await runTraced(['call', 'deep_result', '--', ...targets.extreme, '--deep-list']);
  const output = join(tempDir(), 'out.html');
  for (const args of [
    ['diff', path, path],
    ['export', path, '--output', output],
  ]) {
    const { code, stderr } = await runCli(args);
    expect(stderr).not.toMatch(/RangeError|call stack/);
    expect(code, stderr).toBe(0);
  }
});
