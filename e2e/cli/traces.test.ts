import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startInspector, targets, tempDir } from '../support/index.ts';
import { header, traceText, writeTrace } from '../support/traces.ts';

test.each([
  ['a newer version', () => writeTrace(traceText([], header(undefined, 2))), /version 2.*Update mcp-inspect/],
  ['another kind of file', () => writeTrace('{\n"mcpServers": {}}'), /Not an mcp-inspect trace/],
  ['a missing file', () => join(tempDir(), 'none.jsonl'), /none\.jsonl\. ENOENT/],
  ['a folder', tempDir, /^Cannot open/],
])('open refuses %s', async (_, path, message) => {
  const outcome = await runCli(['open', path(), '--no-open', '--port', '0']);
  expect(outcome).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test('prune deletes only traces that are old and no longer written', async () => {
  const running = await startInspector(targets.load);
  const { home } = running;
  const folder = join(home, 'traces');
  const written = readdirSync(folder);
  for (const name of ['old.jsonl', 'killed.jsonl', 'notes.txt', 'recent.jsonl'])
    writeTrace(undefined, join(folder, name));
  writeFileSync(join(folder, 'killed.jsonl.lock'), String(2 ** 31 - 2));
  for (const name of readdirSync(folder)) {
    const then = new Date(Date.now() - (name === 'recent.jsonl' ? 29 : 31) * 86_400_000);
    utimesSync(join(folder, name), then, then);
  }
  try {
    for (const age of [[], ['--older-than', '30']]) expect((await runCli(['prune', ...age], { home })).code).toBe(1);
    const { code, stdout } = await runCli(['prune', '--older-than', '30d'], { home });
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^Deleted 2 traces \(.+\) and kept 2 /)]);
    const { stderr } = await runCli(['prune', '--older-than', '0d'], { home });
    expect(stderr).toBe('Kept 1 trace still being written.\n');
    expect(readdirSync(folder)).toEqual([...written, 'notes.txt']);
  } finally {
    await running.stop();
  }
});
