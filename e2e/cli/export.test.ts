import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startHttpDemo, targets, tempDir } from '../support/index.ts';
import { frame, header, notesSession, traceText, writeTrace } from '../support/traces.ts';

async function exported(trace: string, name: string, ...flags: string[]) {
  const output = join(tempDir(), name);
  const { code, stderr } = await runCli(['export', trace, '--output', output, ...flags]);
  expect(code, stderr).toBe(0);
  return { text: readFileSync(output, 'utf8'), stderr };
}

const bytes = Buffer.from('\xff hunter2', 'latin1');
const WITH_SECRET = traceText([
  { type: 'stderr', text: bytes.toString(), base64: bytes.toString('base64') },
  ...notesSession('signed in with hunter2', { password: 'hunter2' }),
]);

test.each(['html', 'har', 'jsonl'])('%s masks a secret wherever it is, and says so', async (format) => {
  const { text, stderr } = await exported(writeTrace(WITH_SECRET), 'out', '--format', format);
  expect(stderr).toContain('password: 3 places, first in event 1');
  expect(text).toContain('signed in with [masked]');
  expect(text + stderr).not.toContain('hunter2');
  expect(text).not.toContain(bytes.toString('base64'));
});

test.each(['html', 'har', 'jsonl'])('%s masks a secret in the parameters of a coded message', async (format) => {
  // A plain word is recognized only by the name before it, which the parameter lacks.
  const coded = { code: 'example', params: { value: 'swordfish' } };
  const english = 'Refused password=swordfish';
  const failure = { kind: 'refused', message: english, messageCoded: coded, advice: english, adviceCoded: coded };
  const events = [
    { type: 'connect', transport: 'http', reason: english, reasonCoded: coded },
    { type: 'http-request', method: 'GET', url: 'http://localhost/', headers: [] },
    { type: 'http-error', request: 2, message: english, messageCoded: coded },
    { type: 'note', text: english, textCoded: coded },
    { type: 'close', failure },
  ];
  const { text } = await exported(writeTrace(traceText(events)), 'out', '--format', format);
  expect(text).toContain('Refused password=[masked]');
  expect(text).not.toContain('swordfish');
});

test('a masked export keeps the code of a message that has no secret', async () => {
  const messageCoded = { code: 'process.exited', params: { code: '1' } };
  const failure = { kind: 'exited', message: 'The server exited with code 1.', messageCoded };
  const events = [{ type: 'close', failure: { ...failure, stderr: ['password=swordfish'] } }];
  const { text } = await exported(writeTrace(traceText(events)), 'out.jsonl');
  expect(JSON.parse(text.split('\n')[1] ?? '').failure).toEqual({ ...failure, stderr: ['password=[masked]'] });
});

test('HAR pairs a reply whose id has the wrong type, as the log does', async () => {
  const events = [frame('client', { id: 1, method: 'ping' }), frame('server', { id: '1', result: {} })];
  const { entries } = JSON.parse((await exported(writeTrace(traceText(events)), 'out.har')).text).log;
  expect(entries).toMatchObject([{ response: { status: 200, content: { text: events[1]?.text } } }]);
});

test.each([
  ['stderr', 'INFO ', {}],
  ['stdout', '', { cipher: 'aes-128-cbc', passphrase: 'a' }],
])('a private key printed line by line on %s is masked, and what follows is not', async (type, prefix, encryption) => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const lines = String(privateKey.export({ type: 'pkcs1', format: 'pem', ...encryption })).split('\n');
  const digest = `built from ${'0a'.repeat(20)}`;
  const printed = [...lines, digest].map((line) => ({ type, text: prefix + line }));
  const failure = { kind: 'exited', message: 'The server exited.', stderr: lines.slice(-5) };
  const trace = writeTrace(traceText([...notesSession(), ...printed, { type: 'close', failure }]));
  const { text, stderr } = await exported(trace, 'out.html');
  expect(lines.filter((line) => /^[\w+/]{6,}=*$/.test(line) && text.includes(line))).toEqual([]);
  expect([text.includes(digest), stderr]).toEqual([true, expect.stringContaining('private key')]);
});

test('with --no-mask JSONL is the trace itself, less a torn line', async () => {
  const { text, stderr } = await exported(writeTrace(`${WITH_SECRET}{"seq`), 'out.jsonl', '--no-mask');
  expect(text).toBe(WITH_SECRET);
  expect(stderr).toMatch(/is incomplete.*not masked/s);
});

test('HAR pairs stdio requests with their replies, in both directions', async () => {
  const events = [
    frame('client', { id: 1, method: 'tools/call' }),
    frame('server', { id: 1, method: 'roots/list' }),
    frame('server', { method: 'notifications/message' }),
    { type: 'frame', from: 'server', text: '{"jsonrpc":"2.0","id":1,"result":{"n":1.0}}' },
  ];
  const { entries } = JSON.parse((await exported(writeTrace(traceText(events)), 'out.har')).text).log;
  expect(entries).toMatchObject([
    {
      startedDateTime: '2026-03-01T10:00:00.000Z',
      time: 3,
      request: { url: 'stdio://server/tools/call' },
      response: { status: 200, content: { text: events[3]?.text } },
    },
    { request: { url: 'stdio://client/roots/list' }, response: { status: 0 } },
    { response: { status: 202 } },
  ]);
});

test('HAR holds the HTTP of a real server as it was', async () => {
  const server = await startHttpDemo(targets.demo);
  const trace = join(tempDir(), 'http.jsonl');
  await runCli(['list', 'tools', '--trace', trace, '-H', 'Authorization: Bearer abc', '--', server.url]).finally(
    server.stop,
  );
  const { entries } = JSON.parse((await exported(trace, 'out.har')).text).log;
  expect(entries).toHaveLength(readFileSync(trace, 'utf8').split('"type":"http-request"').length - 1);
  expect(entries).toContainEqual(
    expect.objectContaining({
      request: expect.objectContaining({
        url: server.url,
        headers: expect.arrayContaining([{ name: 'Authorization', value: 'Bearer [masked]' }]),
        postData: { mimeType: 'application/json', text: expect.stringContaining('"tools/list"') },
      }),
      response: expect.objectContaining({
        status: 200,
        content: expect.objectContaining({ text: expect.stringContaining('create_task') }),
      }),
    }),
  );
});

test('a refused export changes no file', async () => {
  const trace = writeTrace();
  const newer = writeTrace(traceText([], header(undefined, 2)));
  const huge = writeTrace();
  truncateSync(huge, 100_000_001);
  const refusals = [
    [huge, `${trace}.html`, /at most 100 MB/],
    [trace, trace, /would replace the trace/],
    [trace, `${trace}.txt`, /Give --format/],
    [newer, trace, /version 2/],
  ] as const;
  for (const [input, output, message] of refusals) {
    const outcome = await runCli(['export', input, '--output', output]);
    expect(outcome).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  }
  expect([readFileSync(trace, 'utf8'), readdirSync(dirname(trace))]).toEqual([traceText(), ['notes.jsonl']]);
});

test('a HAR file keeps the ids of an event stream', async () => {
  const trace = traceText([
    { type: 'http-request', method: 'GET', url: 'http://localhost/mcp', headers: [] },
    { type: 'http-response', request: 1, status: 200, headers: [['Content-Type', 'text/event-stream']] },
    { type: 'http-body', request: 1, sseEvent: 'retry', text: '500' },
    { type: 'http-body', request: 1, sseEvent: 'message', sseId: 'a', text: '' },
    { type: 'frame', from: 'server', http: 1, sseId: 'b', text: '{}' },
  ]);
  const { text } = await exported(writeTrace(trace), 'out.har');
  expect(JSON.parse(text).log.entries[0].response.content.text).toBe(
    'retry: 500\n\nevent: message\nid: a\ndata: \n\nevent: message\nid: b\ndata: {}\n\n',
  );
});
