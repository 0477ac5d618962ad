// In PowerShell 5, `>` writes UTF-16 with a byte order mark. `diff.test.ts` shows that diff reads such a list.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { runCli } from '../support/index.ts';
import { startMock } from '../support/mock-http.ts';
import { owned } from '../support/vitest.ts';

const redirected = (text: string) => Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');
// The file is refused first, so no model is asked.
const MODEL = ['--model', 'ollama/any'];
const FILES = {
  'wide.json': redirected('{}'),
  'wide.env': redirected('CITY=北京'),
  'wide.jsonl': redirected('{"format":"mcp-inspect-trace","version":1}'),
  'wide.pem': redirected('-----BEGIN CERTIFICATE-----\r\nAAAA\r\n-----END CERTIFICATE-----'),
  'big-endian.json': redirected('{}').swap16(),
};

test.each([
  ['saved calls', 'wide.json', ['test', 'wide.json', '--demo']],
  ['evals', 'wide.json', ['eval', 'wide.json', ...MODEL, '--demo']],
  ["an eval's baseline", 'wide.json', ['eval', ...MODEL, '--baseline', 'wide.json', '--demo']],
  ['a config', 'wide.json', ['list', '--config', 'wide.json']],
  ['a config to check', 'wide.json', ['check', '--config', 'wide.json']],
  ['an env file', 'wide.env', ['list', '--env-file', 'wide.env', '--demo']],
  ['arguments', 'wide.json', ['call', 'echo', '--args', '@wide.json', '--demo']],
  ['big-endian arguments', 'big-endian.json', ['call', 'echo', '--args', '@big-endian.json', '--demo']],
  ['a trace to check', 'wide.jsonl', ['check', 'wide.jsonl']],
  ['a trace to open', 'wide.jsonl', ['open', '--no-open', '--port', '0', 'wide.jsonl']],
  ['a trace to export', 'wide.jsonl', ['export', 'wide.jsonl', '--output', 'out.html']],
  ['a trace to compare', 'wide.jsonl', ['diff', 'wide.jsonl', 'wide.jsonl']],
] as const)('%s in UTF-16: the message names the file, its encoding and the way out', async (_, name, args) => {
  const cwd = folderWith(FILES);
  const { code, stderr } = await runCli(args, { cwd });
  expect(stderr).toContain(name);
  expect(stderr).toMatch(/The file is UTF-16.*PowerShell 5\. Save it as UTF-8/);
  expect(code).toBe(1);
  expect(readFileSync(join(cwd, name))).toEqual(FILES[name]);
});

test('certificates in UTF-16 get the same message, before any request', async () => {
  const { url, seen } = await owned(startMock((_, response) => response.end()));
  const { stderr } = await runCli(['list', '--ca', 'wide.pem', '--', url], { cwd: folderWith(FILES) });
  expect(stderr).toMatch(/wide\.pem: The file is UTF-16/);
  expect(seen).toEqual([]);
});

test('a file in another encoding is not called UTF-16', async () => {
  const cwd = folderWith({ 'gbk.json': Buffer.from('{"text":"\xb1\xb1\xbe\xa9"}', 'latin1') });
  const { stderr } = await runCli(['call', 'echo', '--args', '@gbk.json', '--demo'], { cwd });
  expect(stderr).toBe('Cannot read gbk.json: The file is not UTF-8. Save it as UTF-8.\n');
});
