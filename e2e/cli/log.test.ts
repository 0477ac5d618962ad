import { expect, test } from 'vitest';
import { runCli, targets } from '../support/index.ts';
import { openShell } from '../support/shell.ts';
import { runTraced } from '../support/traced.ts';
import { frame, notesSession, traceText, writeTrace } from '../support/traces.ts';

const traceOf = (...more: object[]) => writeTrace(traceText([...notesSession(), ...more]));
const stderr = (text: string) => ({ type: 'stderr', text });
const linesOf = (text: string) => text.trimEnd().split('\n');
const seqsOf = (text: string) => linesOf(text).map((line) => Number.parseInt(line, 10));
const failedCall = [
  frame('client', { id: 4, method: 'tools/call', params: { name: 'drop' } }),
  stderr('\u001b]0;title\u0007 no\ntable'),
  frame('server', { id: 4, error: { code: -32603, message: 'It broke' } }),
];

test('prints one line for each row, and lets no server write to the screen', async () => {
  const { code, stdout } = await runCli(['log', traceOf(...failedCall)]);
  expect(code).toBe(0);
  expect(seqsOf(stdout)).toEqual([1, 2, 4, 5, 7, 9, 10]);
  expect(stdout).toMatch(/^7 +0\.006 {2}→ tools\/call find {2}ok .* \{"query":"中文"\}$/m);
  expect(stdout).toMatch(/^9 .*tools\/call drop {2}error .*\(-32603 It broke\)$/m);
  expect(stdout).not.toContain('\u001b');
});

test.each([
  [['--filter', 'status:error'], [9]],
  [['--filter', '"two notes"'], [7]],
  [['--filter', '-kind:request,session'], [10]],
  [
    ['--since', '8'],
    [9, 10],
  ],
  [['--since', '10'], [9]],
])('%j', async (options, seqs) => {
  expect(seqsOf((await runCli(['log', traceOf(...failedCall), ...options])).stdout)).toEqual(seqs);
});

test('a long log shows its end, pages from --since without a gap, and is whole with --full or --json', async () => {
  const path = traceOf(...Array.from({ length: 70 }, (_, at) => stderr(`line ${at}`)));
  const [last, first, full, json] = await Promise.all(
    [[], ['--since', '0'], ['--full'], ['--json']].map((more) => runCli(['log', path, ...more])),
  );
  expect(linesOf(full.stdout)).toHaveLength(75);
  expect(seqsOf(last.stdout)).toEqual(seqsOf(full.stdout).slice(-50));
  expect(last.stderr).toContain('last 50 of 75 rows');
  const second = await runCli(['log', path, '--since', /--since (\d+)/.exec(first.stderr)?.[1] ?? '']);
  expect([...seqsOf(first.stdout), ...seqsOf(second.stdout)]).toEqual(seqsOf(full.stdout));
  const { rows, lastSeq } = JSON.parse(json.stdout);
  expect([rows.length, lastSeq]).toEqual([75, 78]);
  expect(rows[4]).toEqual({
    ...{ seq: 7, endSeq: 8, t: 6, kind: 'request', from: 'client', method: 'tools/call', name: 'find', status: 'ok' },
    ...{ durationMs: 1, size: 82, events: 2, summary: '{"query":"中文"}' },
  });
});

test('--event shows the exact text of a request and its reply, from either of them', async () => {
  const request = frame('client', { id: 4, method: 'tools/call', params: { name: 'odd' } });
  const reply = '{"jsonrpc":"2.0", "id":4,"result":{"content":[],"n":9007199254740993,"n":1.0}}';
  const path = traceOf(request, { type: 'frame', from: 'server', text: reply });
  for (const seq of ['9', '10']) {
    const lines = linesOf((await runCli(['log', path, '--event', seq])).stdout);
    expect(lines.filter((line) => line.startsWith('{'))).toEqual([request.text, reply]);
  }
  const json = JSON.parse((await runCli(['log', path, '--event', '10', '--json'])).stdout);
  expect(json).toMatchObject({ event: { seq: 10, text: reply }, counterparts: [{ seq: 9 }], rows: [{ seq: 9 }] });
});

test('--event shows a whole stack trace, and the start of a huge reply', async () => {
  const stack = [
    'Traceback (most recent call last):',
    '  File "s.py", line 3, in find',
    '    1 / 0',
    'ZeroDivisionError: no',
  ];
  const path = writeTrace(traceText([...notesSession('x'.repeat(100_000)), ...stack.map(stderr)]));
  const [thrown, cut, full] = await Promise.all(
    [['10'], ['8'], ['8', '--full']].map((more) => runCli(['log', path, '--event', ...more])),
  );
  expect(thrown.stdout).toContain(stack.join('\n'));
  expect(cut.stdout.length).toBeLessThan(17_000);
  expect(cut.stdout).toContain('Add --full');
  expect(full.stdout).toContain('x'.repeat(100_000));
});

test("a finding gives the command that shows its event, in a call and in the trace's check", async () => {
  const { path, stderr } = await runTraced(['call', 'stdout_noise', '--', ...targets.faulty]);
  const command = /See: (.*)/.exec(stderr)?.[1] ?? 'false';
  expect((await openShell()(command)).stdout).toMatch(/: stdout\nStarting…\n/);
  expect((await runCli(['check', path])).stdout).toContain(command);
});

test.each([
  [['--event', '99'], 'There is no event 99. The last one is 8.'],
  [['--event', '1.5'], "Give an event's number"],
  [['--event', '1', '--since', '2'], 'cannot be used with'],
  [['--filter', 'status:bad'], 'After status: write one of'],
  [['--', 'node', 'server.js'], 'Give one trace'],
])('refuses %j', async (options, message) => {
  expect(await runCli(['log', traceOf(), ...options])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
