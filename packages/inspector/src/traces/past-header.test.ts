import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../e2e/support/folders.ts';
import { withHeader } from './past-traces.ts';

test("a secret that an older trace's header holds is not listed", async () => {
  const target = { command: 'node', args: ['s.js', '--config', '{"apiKey":"swordfish-1234"}'], env: {} };
  const header = { format: 'mcp-inspect-trace', version: 1, startedAt: '2026-03-01T10:00:00.000Z', target };
  const path = join(folderWith({ 'old.jsonl': `${JSON.stringify(header)}\n` }), 'old.jsonl');
  expect((await withHeader({ path })).target.args).toEqual(['s.js', '--config', '{"apiKey":"[masked]"}']);
});
