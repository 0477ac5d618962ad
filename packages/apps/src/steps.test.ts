import { readFileSync } from 'node:fs';
import { Conversation, MemoryStore, parseEvent, Recorder, TraceView } from '@mcp-inspect/trace';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appQueries } from './steps.ts';

const uri = 'ui://a/view.html';
const rpc = (members) => JSON.stringify({ jsonrpc: '2.0', ...members });
const fromView = (members) => ({ type: 'app-message', from: 'view', text: rpc(members) });
const fromHost = (members) => ({ type: 'app-message', from: 'host', text: rpc(members) });
const report = (kind, fields = {}) => ({ type: 'app-report', kind, text: '', ...fields });

const [LOADED, WAITED] = [report('loaded'), report('waited')];
const ASKED = [LOADED, fromView({ id: 1, method: 'ui/initialize' }), fromHost({ id: 1, result: {} })];
const INITIALIZED = fromView({ method: 'ui/notifications/initialized' });
const DELIVERED = [...ASKED, INITIALIZED, fromHost({ method: 'ui/notifications/tool-result' })];
const size = (height) => fromView({ method: 'ui/notifications/size-changed', params: { height } });
const hidden = (text) => report('error', { text, method: 'ui/notifications/tool-result' });
const blocked = (directive, url) => report('violation', { directive, url });

/** The events are read as from a file. */
function reportOf(events, { html = '<p>', profile = 'spec' } = {}) {
  const [recorder, trace] = [new Recorder(), new TraceView(new Conversation(), new MemoryStore())];
  recorder.listen((written) => {
    const event = parseEvent(JSON.stringify(written));
    trace.store.append(event);
    trace.conversation.add(event);
  });
  const frame = (from, members) => recorder.record({ type: 'frame', from, text: rpc(members) });
  const call = frame('client', { id: 1, method: 'tools/call', params: { name: 'a' } });
  const read = frame('client', { id: 2, method: 'resources/read', params: { uri } });
  frame('server', { id: 2, result: { contents: [{ uri, mimeType: 'text/html;profile=mcp-app', text: html }] } });
  const meta = JSON.stringify({ ui: { resourceUri: uri } });
  const view = recorder.record({ type: 'app-open', call, read, tool: 'a', meta, profile, policy: '', text: '' });
  for (const event of events) {
    // The page asks between events too.
    appQueries.appReport(trace, { row: 1 });
    recorder.record({ ...event, view });
  }
  return appQueries.appReport(trace, { row: 1 });
}

/** The first step that is not done, then the code of each problem. */
function verdict(events, options) {
  const { steps, problems } = reportOf(events, options);
  const open = steps.find(({ state }) => state !== 'done');
  return [
    open ? `${open.id} ${open.state}` : 'done',
    ...problems.map(({ cause }) => cause.code.slice('app.'.length)),
  ].join(', ');
}

test.each([
  ['initialized waiting', [LOADED]],
  ['initialized skipped', [LOADED, report('closed')]],
  ['loaded failed, not-loaded', [WAITED]],
  ['initialized waiting', [WAITED, LOADED]],
  ['initialized failed, not-initialized', [...ASKED, WAITED]],
  ['initialized failed, too-early', [LOADED, INITIALIZED, WAITED]],
  ['initialized failed, plain-initialize', [LOADED, fromView({ id: 1, method: 'initialize' }), WAITED]],
  [
    'initialized failed, initialize-refused',
    [...ASKED.slice(0, 2), fromHost({ id: 1, error: { code: 1, message: 'No' } }), WAITED],
  ],
  ['initialized failed, faulty-message', [LOADED, { ...INITIALIZED, text: JSON.stringify(INITIALIZED.text) }, WAITED]],
  [
    'initialized failed, not-connected, undeclared-origin',
    [blocked('img-src', 'https://a.example/a.png'), LOADED, WAITED],
  ],
  [
    'initialized failed, undeclared-origin, uncaught',
    [report('error'), blocked('script-src-elem', 'https://a.example/a.js'), LOADED, WAITED],
  ],
  [
    'initialized failed, load-error, uncaught',
    [report('load-error', { url: 'https://a.example/a.js', directive: 'script-src' }), report('error'), LOADED, WAITED],
  ],
  ['delivered waiting', [...ASKED, INITIALIZED, WAITED]],
  ['delivered failed, message-dropped', [...DELIVERED, size(90), hidden('ZodError: [\n]')]],
  ['done, hidden-error', [...DELIVERED, size(90), hidden('TypeError: x is undefined')]],
  ['sized waiting', [...DELIVERED, size(0)]],
  ['sized failed, no-size', [...DELIVERED, WAITED]],
  ['done', [LOADED, WAITED, ...DELIVERED, size(0), WAITED, size(90)]],
  ['done, needs-eval', [...DELIVERED, size(90), report('violation', { url: 'eval', sample: 'draw()' })]],
  ['done, never-allowed', [...DELIVERED, size(90), report('violation', { url: null, directive: null, sample: null })]],
])('%#: %s', (expected, events) => expect(verdict(events)).toBe(expected));

test('a stored trace of version 1 gives the same steps and causes', () => {
  const trace = new TraceView(new Conversation(), new MemoryStore());
  const stored = readFileSync(new URL('../../trace/fixtures/version-1-apps.jsonl', import.meta.url), 'utf8');
  for (const event of stored
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => parseEvent(line))) {
    trace.store.append(event);
    trace.conversation.add(event);
  }
  const { steps, problems, ...rest } = appQueries.appReport(trace, { row: trace.conversation.rows.rowOf(11) });
  expect(rest).toMatchObject({ view: 15, tool: 'notes', uri: 'ui://notes/view.html', isClosed: true });
  expect(steps.map(({ state }) => state)).toEqual(Array(6).fill('done'));
  expect(problems.map(({ cause }) => cause.code)).toEqual([
    'app.hidden-error',
    'app.undeclared-origin',
    'app.tool-not-for-app',
    'app.faulty-message',
    'app.no-dialog',
  ]);
});

test('a view written for ChatGPT, and what a host is reported to lack', () => {
  const html = '<script>window.openai.toolOutput</script>';
  expect(verdict([report('error'), LOADED, WAITED], { html })).toBe('initialized failed, uses-openai, uncaught');
  const framed = [
    ...DELIVERED,
    size(90),
    blocked('frame-src', 'https://a.example'),
    fromView({ id: 2, method: 'ui/message' }),
  ];
  expect(verdict(framed, { profile: 'claude' })).toBe('done, ignored-csp-key');
  expect(verdict(framed, { profile: 'cursor' })).toBe('done, undeclared-origin, missing-method');
});

test('any messages and reports, in any order, give six steps of which at most one has failed', () => {
  const value = fc.jsonValue({ maxDepth: 2 });
  const method = fc.constantFrom('initialize', 'ui/initialize', 'ui/notifications/size-changed', 'ui/message');
  const params = fc.oneof(value, fc.record({ height: value, width: value, name: value }));
  const members = fc.record({ id: value, method, params, result: value, error: value }, { requiredKeys: [] });
  const address = fc.oneof(fc.webUrl(), fc.string(), fc.constantFrom('eval', '/a.js', 'http://', 'ws:', 'https://[::'));
  const details = fc.record({
    url: address,
    text: fc.string(),
    directive: fc.constantFrom('script-src', 'img-src', ''),
  });
  const kind = fc.constantFrom('error', 'violation', 'load-error', 'sandboxed', 'navigated', 'refused', 'closed');
  const event = fc.oneof(
    fc.constantFrom(...DELIVERED, WAITED),
    members.map(fromView),
    members.map(fromHost),
    fc.string().map((text) => ({ ...INITIALIZED, text })),
    fc.tuple(kind, details).map((given) => report(...given)),
  );
  const property = fc.property(fc.array(event, { size: 'medium', maxLength: 30 }), (events) => {
    const { steps, problems } = reportOf(events);
    const failed = steps.filter(({ state }) => state === 'failed');
    expect(steps).toHaveLength(6);
    expect(failed.length).toBeLessThanOrEqual(1);
    if (failed.length > 0) expect(problems[0].severity).toBe('error');
    expect(new Set(problems.map(({ cause }) => cause.english)).size).toBe(problems.length);
  });
  fc.assert(property, { seed: 19, numRuns: 100 });
});

test('a view has at most 20,000,000 characters, and 20 problems', () => {
  expect(verdict([], { html: 'x'.repeat(20_000_000) })).toBe('loaded waiting');
  expect(verdict([], { html: 'x'.repeat(20_000_001) })).toBe('read failed, too-long');
  const errors = Array.from({ length: 21 }, (_, at) => report('error', { text: `Error: ${at}` }));
  expect(reportOf(errors).problems).toHaveLength(20);
});

test('an error of nothing but line breaks is read', () => {
  expect(verdict([...DELIVERED, size(80), hidden('\n'.repeat(500_000))])).toBe('done, hidden-error');
});
