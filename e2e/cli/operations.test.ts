// The page and the commands share one application layer, so they must agree.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startInspector, targets, tempDir } from '../support/index.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { frame, notesSession, traceText, writeTrace } from '../support/traces.ts';
import { owned, soon } from '../support/vitest.ts';

test('the socket refuses a bad parameter by its name, and never repeats its value', async () => {
  const { call } = await connectAsPage(await owned(startInspector(targets.load)));
  const refusal = (method, params) => call(method, params).then(String, ({ message }) => message);
  const target = { command: 'node', args: [], env: { KEY: ['secret'] } };
  expect(await refusal('rows', { filter: '', start: 0 })).toBe('The parameter "count" is missing.');
  expect(await refusal('exchange', { row: '1' })).toBe('The parameter "row" is not valid. Expected: number.');
  expect(await refusal('restart', { session: undefined })).toBe('The parameter "session" is missing.');
  expect(await refusal('connect', { target })).toBe('The parameter "target.env.KEY" is not valid. Expected: string.');
  expect(await refusal('connect', { target: { url: 'http://localhost' } })).toContain('"target.headers" is missing');
  expect(await refusal('constructor', {})).toContain('There is no operation "constructor"');
  expect((await call('rows', { filter: '', start: 0, count: 1 })).rows).toHaveLength(1);
});

test('the page finds the same faults in a long trace as check', async () => {
  const outputSchema = { type: 'object', properties: { n: { type: 'integer' } } };
  const events = notesSession().slice(0, 5);
  events.push(
    frame('server', { id: 2, result: { tools: [{ name: 'n', inputSchema: { type: 'object' }, outputSchema }] } }),
  );
  for (let id = 1000; id < 31_000; id++) {
    const structuredContent = { n: id % 1000 === 999 ? 'wrong' : id };
    events.push(frame('client', { id, method: 'tools/call', params: { name: 'n', arguments: {} } }));
    events.push(frame('server', { id, result: { content: [], structuredContent } }));
  }
  const path = writeTrace(traceText(events));
  const counts = (findings) => findings.map(({ rule, count }) => [rule, count]).sort();
  const checked = counts(JSON.parse((await runCli(['check', '--json', path])).stdout).findings);
  expect(checked).toContainEqual(['output-schema-mismatch', 30]);

  const page = await connectAsPage(await owned(startInspector(['open', path])));
  await expect.poll(() => page.state().sessions[0].recording.loaded, { timeout: 50_000 }).toBe(1);
  await soon(async () => expect(counts(await page.call('findings'))).toEqual(checked));
});

test('--log-level is sent again when test restarts the server', async () => {
  const cwd = tempDir();
  const calls = ['exit_during_call', 'ok'].map((name) => ({
    name,
    method: 'tools/call',
    params: { name, arguments: {} },
  }));
  writeFileSync(join(cwd, 'mcp-inspect.json'), JSON.stringify({ version: 1, calls }));
  await runCli(['test', '--log-level', 'debug', '--trace', 'trace.jsonl', '--', ...targets.faulty, '--logging'], {
    cwd,
  });
  const sent = readFileSync(join(cwd, 'trace.jsonl'), 'utf8').match(/logging\/setLevel|tools\/call/g);
  expect(sent).toEqual(['logging/setLevel', 'tools/call', 'logging/setLevel', 'tools/call']);
});
