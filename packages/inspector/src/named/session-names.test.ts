import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { removeRecord } from './session-names.ts';
import { RECORD_FORMAT, recordPath, StateFolder } from './session-record.ts';

test('the record of a new session is not removed in place of the ended one that had its name', () => {
  const home = mkdtempSync(join(tmpdir(), 'mcp-inspect-names-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const folder = new StateFolder({ ...process, env: { MCP_INSPECT_HOME: home } });
  const record = { release: '0.1.0', pid: process.pid, port: 1, token: 'new', proof: 'proof' };
  const path = recordPath(folder, 'dev');
  mkdirSync(folder.path('sessions'));
  writeFileSync(path, JSON.stringify({ ...RECORD_FORMAT, ...record }));
  removeRecord(folder, 'dev');
  removeRecord(folder, 'dev', { ...record, token: 'old' });
  expect(existsSync(path)).toBe(true);
  removeRecord(folder, 'dev', record);
  expect(existsSync(path)).toBe(false);
});
