import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { startAppListeners } from '../support/app-server.ts';
import { check, scripted } from '../support/check.ts';
import { editableCopy } from '../support/editable.ts';
import { runCli, startInspector } from '../support/index.ts';
import { connectAsPage, socketUrl } from '../support/page-socket.ts';
import { inRepo } from '../support/paths.ts';
import { runTraced } from '../support/traced.ts';
import { frame, notesSession, traceText, writeTrace } from '../support/traces.ts';
import { owned, soon } from '../support/vitest.ts';

const DECLARATION = '"io.modelcontextprotocol/ui":{"mimeTypes":["text/html;profile=mcp-app"]}';
const message = (from, members) => ({ from, text: JSON.stringify({ jsonrpc: '2.0', ...members }) });

async function openPage(protocol = '2026-07-28') {
  const listeners = await owned(startAppListeners());
  const inspector = await owned(startInspector(['--protocol', protocol, '--', ...listeners.argv]));
  const page = await connectAsPage(inspector);
  await soon(async () => expect(await page.call('catalog', { kind: 'tools' })).toHaveProperty('complete', true));

  async function open(name, profile = 'spec', pageOrigin = inspector.origin) {
    const { row } = await page.call('request', { method: 'tools/call', params: JSON.stringify({ name }) });
    const app = await page.call('openApp', { row, profile, pageOrigin });
    return { ...app, row, report: () => page.call('appReport', { row }) };
  }

  /** Always to the inspector's own port, whatever name the address has. */
  async function get(address) {
    const { host, port, pathname: path } = new URL(address);
    const [response] = await once(httpRequest({ host: '127.0.0.1', port, path, headers: { host } }).end(), 'response');
    return {
      status: response.statusCode,
      policy: response.headers['content-security-policy'],
      body: await text(response),
    };
  }

  const rows = async (filter) => (await page.call('rows', { filter, start: 'end', count: 500 })).rows;
  return { ...listeners, ...page, inspector, open, get, rows };
}

test('check finds what can be seen of an app without a browser, and reaches none of its addresses', async () => {
  const { argv, undeclared, declared } = await owned(startAppListeners());
  const { code, rules, said } = await check(['--', ...argv]);
  expect(code).toBe(6);
  expect(rules).toEqual([
    'app-blocked-file',
    'app-chatgpt-only',
    'app-domain',
    'app-ignored-meta',
    'app-not-linked',
    'app-unreadable',
  ]);
  expect(said('app-blocked-file')).toContain(`"resourceDomains": ["${declared.origin}", "${undeclared.origin}"]`);
  expect(said('app-blocked-file')).toContain('/assets/index.js by a relative address');
  expect(said('app-unreadable')).toMatch(/"wrong_type".*"text\/html"[\s\S]*"missing_view".*could not be read/);
  expect(said('app-ignored-meta')).toMatch(/connect_domains[\s\S]*ignore _meta.ui.csp on a tool/);
  expect(rules.map(said).join()).not.toContain('Tool "healthy"');
  expect([...undeclared.seen, ...declared.seen]).toEqual([]);
});

test('check reads a view from a blob, and does not pass one that never came', async () => {
  const uri = 'ui://notes/view.html';
  const tools = [
    {
      name: 'notes',
      description: 'Shows the notes to the user.',
      inputSchema: { type: 'object' },
      _meta: { ui: { resourceUri: uri } },
    },
  ];
  const blob = btoa('<script>render(window.openai.toolOutput)</script>');
  const serve = (read) => ['--timeout', '3000', '--', ...scripted({ tools, methods: { 'resources/read': read } })];
  const { said } = await check(serve({ result: { contents: [{ uri, mimeType: 'text/html;profile=mcp-app', blob }] } }));
  expect(said('app-no-handshake')).toContain('only ChatGPT has');
  expect((await check(serve({ silent: true }))).said('app-unreadable')).toContain(`${uri} could not be read`);
});

test('check says how many views it read, and --apps reaches those that a server lists only for a host of apps', async () => {
  const { argv } = await owned(startAppListeners());
  const server = ['--', ...argv, '--only-if-declared'];
  const plain = await runCli(['check', ...server]);
  expect(plain.stdout).toContain(
    'No tool named a view. If the server shows its views only to a host of MCP Apps, add --apps.',
  );
  expect(plain.stdout).not.toContain('app-unreadable');
  const declared = await runCli(['check', '--apps', ...server]);
  expect(declared.stdout).toMatch(/app-unreadable[\s\S]*The \d+ views were not run/);
  expect(declared.stdout).not.toContain('--apps');
});

test('a result is too long for a view by its characters, however they are escaped', async () => {
  const { argv } = await owned(startAppListeners());
  const { stderr } = await runCli(['call', 'long_result', '--', ...argv]);
  expect(stderr).toMatch(/app-long-result[\s\S]*160,\d{3} characters/);
  const tools = [
    { name: 'plain', inputSchema: { type: 'object' } },
    { name: 'shown', inputSchema: { type: 'object' }, _meta: { ui: { resourceUri: 'ui://a' } } },
  ];
  const rulesAfter = async (name, text) => {
    const events = [
      ...notesSession().slice(0, 5),
      frame('server', { id: 2, result: { tools } }),
      frame('client', { id: 3, method: 'tools/call', params: { name } }),
      {
        ...frame('server', {}),
        text: `{"jsonrpc":"2.0","id":3,"result":{"content":[{"type":"text","text":"${text}"}]}}`,
      },
    ];
    return (await check([writeTrace(traceText(events))])).rules;
  };
  expect(await rulesAfter('shown', '\\u957f'.repeat(160_000))).toContain('app-long-result');
  expect(await rulesAfter('shown', '\\u957f'.repeat(140_000))).not.toContain('app-long-result');
  expect(await rulesAfter('plain', 'x'.repeat(160_000))).not.toContain('app-long-result');
});

test.each(['2025-11-25', '2026-07-28'])(
  'under %s, only the page declares the extension, until it is told not to',
  async (protocol) => {
    const { argv, call, rows, state, phase } = await openPage(protocol);
    const method = protocol === '2026-07-28' ? 'tools/list' : 'initialize';
    const lastSent = async () =>
      (await call('body', { seq: (await rows(`kind:request method:${method}`)).at(-1).seq })).text;
    expect(await lastSent()).toContain(DECLARATION);
    await call('configure', { settings: { ...state().sessions[0].live.settings, apps: false } });
    await call('restart');
    await soon(async () =>
      expect([phase(), await lastSent()]).toEqual(['ready', expect.not.stringContaining(DECLARATION)]),
    );
    const { events } = await runTraced(['list', 'tools', '--protocol', protocol, '--', ...argv]);
    const sent = events
      .filter(({ from }) => from === 'client')
      .map(({ text }) => text)
      .join();
    expect(sent).toContain('"elicitation"');
    expect(sent).not.toContain(DECLARATION);
  },
);

test("a view's host name serves that view and nothing else, under a policy that its server cannot rewrite", async () => {
  const { open, get, call, inspector } = await openPage();
  const { frames, view, report } = await open('smuggles_policy');
  const [own, opaque] = frames;
  const served = await get(own.src);
  expect(served.body).toMatch(/^<!doctype html><script>.*<\/script><html/);
  expect(served.policy).toContain("connect-src 'none'; frame-src 'none'");
  expect(served.policy).toContain(`frame-ancestors ${inspector.origin};`);
  expect((await get(opaque.src)).policy).toContain('; sandbox allow-scripts allow-forms;');
  expect((await report()).problems).toHaveLength(6);

  const other = (await open('healthy')).frames[0];
  for (const path of ['/', '/index.html', '/socket', '/oauth/start', new URL(other.src).pathname])
    expect(await get(own.origin + path)).toMatchObject({ status: 404, body: '' });
  for (const origin of [own.origin, 'null']) {
    for (const host of [own.origin, inspector.origin].map((each) => new URL(each).host)) {
      const [, response] = await once(
        new WebSocket(socketUrl(inspector.origin), { origin, headers: { host } }),
        'unexpected-response',
      );
      expect(response.statusCode).toBe(403);
    }
  }
  expect((await get(opaque.src.replace('localhost', 'rebound.example'))).status).toBe(404);
  expect((await open('healthy', 'spec', 'https://dev.example')).frames).toMatchObject([{ origin: 'null' }]);
  await expect(open('healthy', 'spec', 'http://a;script-src')).rejects.toThrow('cannot be shown on a page');

  await call('closeApp', { view });
  for (const { src } of frames) expect((await get(src)).status).toBe(404);
});

test('visibility holds against the page too, and hidden tools cost no tokens', async () => {
  const { open, call, rows } = await openPage();
  const { view, report } = await open('healthy');
  const ask = (method, params) => call('appRequest', { view, method, params });
  expect(
    await ask(
      'tools/call',
      '{"name":"for_model","name":"for_app","arguments":{"n":9007199254740993},"_meta":{"mine":1}}',
    ),
  ).toHaveProperty('result');
  const sent = (await call('body', { seq: (await rows('tool:for_app'))[0].seq })).text;
  expect(sent).toContain('{"name":"for_app","arguments":{"n":9007199254740993}');
  expect(sent).not.toMatch(/for_model|mine/);
  for (const params of [
    '{"name":"for_app","name":"for_model"}',
    '{"name":"unlisted"}',
    '{"name":["for_app"]}',
    '{"name',
  ])
    expect((await ask('tools/call', params)).error).toContain('-32602');
  expect((await ask('logging/setLevel', '{}')).error).toContain('-32601');
  expect(await rows('tool:for_model,unlisted')).toEqual([]);
  expect((await report()).problems.map(({ cause }) => cause.code)).toContain('app.tool-not-for-app');

  const counted = (await call('catalogCost')).tools.map(({ id }) => id);
  expect([counted.includes('for_model'), counted.includes('for_app')]).toEqual([true, false]);
});

test('a view that cannot be shown names the step, and a profile decides whether a limit stops it', async () => {
  const { open, call } = await openPage();
  async function verdict(tool, profile) {
    const { view, frames, report } = await open(tool, profile);
    const messages = [
      message('view', { id: 1, method: 'ui/initialize' }),
      message('host', { id: 1, result: {} }),
      message('view', { method: 'ui/notifications/initialized' }),
    ];
    await call('recordApp', { view, messages });
    const { steps, problems } = await soon(async () => ((await report()).problems[0] ? report() : Promise.reject()));
    return [frames.length > 0, steps.find(({ state }) => state === 'failed')?.id, problems[0].cause.code];
  }
  expect(await verdict('chatgpt_only')).toEqual([false, 'linked', 'app.chatgpt-only']);
  expect(await verdict('misplaced_link')).toEqual([false, 'linked', 'app.misplaced-link']);
  expect(await verdict('missing_view')).toEqual([false, 'read', 'app.unreadable']);
  expect(await verdict('wrong_domain', 'claude')).toEqual([false, 'loaded', 'app.wrong-domain']);
  expect(await verdict('wrong_domain')).toEqual([true, undefined, 'app.wrong-domain']);
  expect(await verdict('long_result', 'claude')).toEqual([true, 'delivered', 'app.long-result']);
  expect(await verdict('long_result')).toEqual([true, undefined, 'app.long-result']);
});

test('after a restart, a view is read at the address that the new server lists', async () => {
  const server = editableCopy(inRepo('e2e/servers/bridge-server.mjs'));
  const inspector = await owned(startInspector([process.execPath, server.name], server));
  const { call } = await connectAsPage(inspector);
  await soon(async () => expect(await call('catalog', { kind: 'tools' })).toHaveProperty('complete', true));
  const { row } = await call('request', { method: 'tools/call', params: '{"name":"forecast"}' });
  const slowList = "if (method === 'tools/list') await new Promise((resolve) => setTimeout(resolve, 1000));";
  server.edit({ 'view.html': 'view-2.html', 'const reply =': `${slowList} const reply =` });
  const restarted = call('restart');
  await soon(async () =>
    expect(await call('rows', { filter: 'method:tools/list', start: 0, count: 1 })).toHaveProperty('matching', 2),
  );
  const { frames, tool } = await call('openApp', { row, profile: 'spec', pageOrigin: inspector.origin });
  expect([frames.length, tool]).toEqual([2, expect.stringContaining('view-2.html')]);
  await restarted;
});

test('a flood is counted and hides no step; an export is masked, and opens with the same report', async () => {
  const { open, call, rows, state } = await openPage();
  const { view, row, report } = await open('healthy');
  const record = (...messages) => call('recordApp', { view, messages });
  await record(
    { from: 'view', text: '{"type":"tool","password":"hunter2-hunter2"}' },
    message('view', {
      method: 'mcp-inspect/report',
      params: { kind: 'error', text: 'Error: bad API_KEY=swordfish-12345' },
    }),
  );
  for (let batch = 0; batch < 20; batch++) await record(...Array(200).fill(message('view', { method: 'noise' })));
  await record(
    message('view', { id: 1, method: 'ui/initialize' }),
    message('host', { id: 1, result: {} }),
    message('view', { method: 'ui/notifications/initialized' }),
    message('host', { method: 'ui/notifications/tool-result', params: { text: 'x'.repeat(3_000_000) } }),
    message('view', { method: 'ui/notifications/size-changed', params: { height: 80 } }),
    message('view', { id: 2, method: 'ping' }),
  );
  await call('closeApp', { view });
  const live = await report();
  expect(live.steps.map(({ state }) => state)).toEqual(Array(6).fill('done'));
  expect(live.problems.map(({ cause }) => cause.code)).toEqual(['app.faulty-message', 'app.uncaught', 'app.flood']);
  const { matching: kept } = await call('rows', { filter: 'method:noise,ping', start: 0, count: 1 });
  const dropped = (await rows('method:dropped')).reduce((sum, { summary }) => sum + summary.params.count, 0);
  expect([kept + dropped, kept < 2000]).toEqual([4001, true]);
  expect(await rows(`${live.filter} status:invalid`)).toMatchObject([{ kind: 'app', name: 'healthy', callRow: row }]);

  const { tracePath } = state().sessions[0];
  expect(readFileSync(tracePath, 'utf8')).toMatch(/hunter2[\s\S]*swordfish/);
  const masked = `${tracePath}.masked.jsonl`;
  expect(await runCli(['export', tracePath, '--output', masked])).toHaveProperty('code', 0);
  expect(readFileSync(masked, 'utf8')).not.toMatch(/hunter2|swordfish/);
  const opened = await connectAsPage(await owned(startInspector(['open', masked])));
  await soon(async () =>
    expect(await opened.call('appReport', { row })).toMatchObject({ steps: live.steps, isClosed: true }),
  );
  await expect(opened.call('openApp', { row, profile: 'spec', pageOrigin: 'http://localhost' })).rejects.toThrow(
    'only a recording',
  );
});
