// What a session on the page says and keeps, through the page's socket.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { everyday } from '../support/everyday.ts';
import { runCli, startCli, startInspector, tempDir } from '../support/index.ts';
import { sendJson, startMock } from '../support/mock-http.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { connectHost, startHttpTap, tapEntry } from '../support/tap.ts';
import { readEvents } from '../support/traced.ts';
import { owned, soon } from '../support/vitest.ts';

const paramsOf = (name, note = undefined) => ({ name, arguments: { note } });

async function open(args, options = {}) {
  const inspector = await owned(startInspector(args, options));
  const page = await connectAsPage(inspector);
  const session = () => page.state().sessions[0];
  await soon(() => expect(session().breakpoints).toBeDefined());
  if (args.length > 0) await soon(() => expect(session().overview.counts.tools).toBeGreaterThan(0));
  const held = () => soon(() => session().breakpoints.held[0].hold);
  return {
    ...page,
    inspector,
    session,
    held,
    run: (...call) => page.call('request', { method: 'tools/call', params: JSON.stringify(paramsOf(...call)) }),
    rows: async (filter) => (await page.call('rows', { filter, start: 0, count: 50 })).rows,
    hasStatus: ({ row }, status) =>
      soon(async () => expect((await page.call('exchange', { row })).row.status).toBe(status)),
    async typeEdit(change) {
      const hold = await held();
      const frame = change(await page.call('heldText', { hold }));
      await page.call('saveDraft', { key: `held ${session().id} ${hold}`, value: { frame } });
    },
  };
}

test('every view of an edited call shows what was delivered, and rows are found by what they show', async () => {
  const home = tempDir();
  const host = await owned(connectHost('2025-11-25', tapEntry(everyday(), home)));
  await host.listTools();
  await host.callTool(paramsOf('missing'));
  const page = await open([], { home });
  await page.call('setBreakpoints', { filters: ['tool:pay from:client'] });

  const renamed = host.callTool(paramsOf('pay', '1000'));
  await page.typeEdit((frame) => frame.replace('pay', 'refund').replace('1000', '7'));
  await soon(async () => expect(await page.rows('status:held')).toHaveLength(1));
  expect(await page.call('runs', { kind: 'tools', id: 'pay' })).toHaveLength(1);
  await page.call('releaseHeld');
  expect((await renamed).content[0].text).toBe('refunded 7');
  const [run] = await soon(async () => {
    const runs = await page.call('runs', { kind: 'tools', id: 'refund' });
    expect(runs).toMatchObject([{ status: 'ok', intervention: 'edit', summary: { english: '{"note":"7"}' } }]);
    return runs;
  });
  expect(await page.call('runs', { kind: 'tools', id: 'pay' })).toEqual([]);
  expect(JSON.stringify(await page.call('proposeCall', { from: { row: run.id } }))).not.toMatch(/pay|1000/);

  host.callTool(paramsOf('pay', 'other id')).catch(() => {});
  await page.typeEdit((frame) => JSON.stringify({ ...JSON.parse(frame), id: 'mine' }));
  await page.call('releaseHeld');
  await soon(async () => expect(await page.rows('tool:pay edited')).toMatchObject([{ status: 'ok', rpcId: '"mine"' }]));
  expect((await page.call('findings', {})).map(({ rule }) => rule)).not.toContain('unknown-id');
  expect(await page.rows('C:\\data\\orders')).toMatchObject([{ name: 'missing' }]);

  const output = join(home, 'out.har');
  await runCli(['export', page.session().tracePath, '--format', 'har', '--output', output]);
  const edited = JSON.parse(readFileSync(output, 'utf8')).log.entries.filter(({ comment }) => comment);
  expect(edited.map(({ request, response }) => request.postData.text + response.content.text)).toEqual([
    expect.stringMatching(/"refund".*"7".*refunded 7/),
    expect.stringMatching(/"mine".*paid other id/),
  ]);

  const giveUp = new AbortController();
  host.callTool(paramsOf('pay', 'unwanted'), undefined, { signal: giveUp.signal }).catch(() => {});
  await page.held();
  giveUp.abort();
  await soon(() => expect(page.session().breakpoints.held[0].isCancelled).toBe(true));
  page.socket.close();
  const events = () => readEvents(page.session().tracePath);
  await soon(() =>
    expect(events().at(-1)).toMatchObject({ action: 'drop', reason: expect.stringMatching(/stopped waiting/) }),
  );
  expect(events().filter(({ type, text }) => type === 'stderr' && text.includes('unwanted'))).toEqual([]);
});

test('an edit survives a redirect, and the original never goes around the tap', async () => {
  const answer = ({ json }, response) => sendJson(response, { jsonrpc: '2.0', id: json.id, result: json.params });
  const elsewhere = await owned(startMock(answer));
  let location = '/moved';
  const server = await owned(
    startMock((request, response) =>
      server.seen.length % 2 === 1 ? response.writeHead(307, { location }).end() : answer(request, response),
    ),
  );
  const home = tempDir();
  const tap = await owned(startHttpTap(server.url, { home }));
  const page = await open([], { home });
  await page.call('setBreakpoints', { filters: ['tool:pay from:client'] });
  async function postEdited(id) {
    const body = JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: paramsOf('pay', '1000') });
    const posted = fetch(tap.url, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
    await page.typeEdit((frame) => frame.replace('1000', '7'));
    await page.call('releaseHeld');
    const text = await (await posted).text();
    await soon(() => expect(page.session().breakpoints.held).toEqual([]));
    return text;
  }
  expect(await postEdited(1)).toContain('"note":"7"');
  location = elsewhere.url;
  expect(await postEdited(2)).toContain('without your edit');
  expect(elsewhere.seen).toEqual([]);
});

test.each(['2026-07-28', '2025-11-25'])('on %s a call typed by hand asks, ends and can be cancelled', async (era) => {
  const page = await open(everyday(era));
  const question = () => soon(() => page.session().live.questions[0].id);
  async function sendByHand(id) {
    const { text } = await page.call('previewRequest', {
      method: 'tools/call',
      params: JSON.stringify(paramsOf('ask', 'x')),
    });
    return page.call('sendText', { text: JSON.stringify({ ...JSON.parse(text), id }).replaceAll('":', '": ') });
  }
  const answered = await sendByHand('first');
  await page.call('answer', { question: await question(), answer: { result: '{"action":"decline"}' } });
  await page.hasStatus(answered, 'ok');
  const cancelled = await sendByHand('second');
  await question();
  await page.call('cancel', cancelled);
  await page.hasStatus(cancelled, 'cancelled');

  await page.call('setBreakpoints', { filters: ['tool:pay'] });
  const held = await page.run('pay');
  await page.call('cancel', held);
  await soon(async () =>
    expect(await page.rows('tool:pay')).toMatchObject([{ status: 'cancelled', intervention: 'drop' }]),
  );

  await page.run('describe');
  await soon(() => expect(page.session().live.questions.at(-1).method).toBe('sampling/createMessage'));
  expect(JSON.stringify(page.state()).length).toBeLessThan(10_000);
});

test('settings and mutes outlast a run, and a damaged draft is set aside', async () => {
  const first = await open(everyday());
  const { home } = first.inspector;
  expect(await first.rows('status:declined')).toMatchObject([{ method: 'server/discover' }]);
  const chosen = { ...first.session().live.settings, roots: [{ uri: 'file:///work' }], logLevel: 'debug' };
  await first.call('configure', { settings: chosen });
  await first.call('muteRule', { rule: 'duplicate-name', muted: true });
  await first.call('saveDraft', { key: 'composer', value: 'kept' });
  const damaged = { form: { version: 1, value: { kind: 'object', members: 5 } } };
  await first.inspector.stop();
  const path = join(home, 'drafts', readdirSync(join(home, 'drafts'))[0]);
  const file = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...file, drafts: { ...file.drafts, 'entry tools 0 pay': damaged } }));

  const page = await open(['--log-level', 'error', ...everyday()], { home });
  expect(page.session().live.settings).toEqual({ ...chosen, logLevel: 'error' });
  expect(page.session().problem.english).toContain('entry tools 0 pay');
  expect(Object.keys(await page.call('drafts'))).toEqual(['client-settings', 'muted-rules', 'composer']);
  expect(JSON.parse(readFileSync(path, 'utf8')).setAside).toEqual([{ 'entry tools 0 pay': damaged }]);

  const [command, ...args] = everyday();
  await page.call('openAgain');
  await page.call('connect', { target: { command, args: [...args, '--verbose'], env: {} } });
  const mutes = () => page.state().sessions.map(({ findings }) => findings.mutedRules.join());
  await soon(() => expect(mutes()).toEqual(Array(3).fill('duplicate-name')));
  await page.call('muteRule', { rule: 'duplicate-name', muted: false });
  await soon(() => expect(mutes()).toEqual(['', '', '']));
});

test('the run of a tap that was looked at stays while newer ones come and go', async () => {
  const { home, ...inspector } = await owned(startInspector());
  const page = await connectAsPage(inspector);
  const shown = () => page.state().sessions.map(({ target }) => target.args.at(-1));
  for (const run of ['1', '2', '3', '4', '5']) {
    await startCli(['tap', '--', process.execPath, '-e', run], { home }).finished;
    await soon(() => expect(shown().at(-1)).toBe(run));
    if (run === '2') await page.call('drafts', { session: page.state().sessions[1].id });
  }
  await soon(() => expect(shown()).toEqual(['1', '2', '4', '5']));
});
