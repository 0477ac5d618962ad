import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { inRepo, runCli, startInspector, tempDir } from '../support/index.ts';
import { replyTo, sendJson, serveMcp, startMock } from '../support/mock-http.ts';
import { CLIENT, startOAuth } from '../support/oauth.ts';
import { connectAsPage } from '../support/page-socket.ts';
import { connectHost, readTap, startHttpTap, tapEntry } from '../support/tap.ts';
import { readEvents, runTraced } from '../support/traced.ts';
import { traceText, writeTrace } from '../support/traces.ts';
import { owned, soon } from '../support/vitest.ts';

const LEAKY = [process.execPath, inRepo('e2e/servers/leaky-server.mjs')];
const KEY = 'Zq/8+"密"vWx3kLm';
const ARGS = ['--config', '{"apiKey": "inJson77"}', 'Server=x;Password=inString88'];

async function exported(trace: string, format = 'jsonl') {
  const path = join(tempDir(), `out.${format}`);
  const { code, stderr } = await runCli(['export', trace, '--output', path]);
  expect(code, stderr).toBe(0);
  return { path, stderr, text: readFileSync(path, 'utf8') };
}

test('a later export masks the variables and arguments that the server repeats, and the trace adds no copy', async () => {
  const flags = ['-e', `RATES_API_KEY=${KEY}`, '-e', 'REGION=europe-west1'];
  const env = { DB_PASS: 'swordfish' };
  const { path, events } = await runTraced(['call', 'rates', ...flags, '--', ...LEAKY, ...ARGS], { env });
  const secrets = /vWx3kLm|swordfish|inJson77|inString88/;
  for (const format of ['jsonl', 'har', 'html']) {
    const { text, stderr } = await exported(path, format);
    expect(secrets.exec(text + stderr)?.[0]).toBeUndefined();
    expect(stderr).toContain('RATES_API_KEY: 2 places');
    if (format !== 'har') expect(text).toContain('GET /v6/[masked]/latest in europe-west1');
  }
  const [header] = readFileSync(path, 'utf8').split('\n');
  const ownFields = events.map(({ text: _text, ...rest }) => rest);
  expect(header + JSON.stringify(ownFields)).not.toMatch(secrets);
  expect(events.find(({ type }) => type === 'stderr')).toMatchObject({
    text: expect.stringContaining(encodeURIComponent(KEY)),
    secrets: [{ what: 'RATES_API_KEY', in: '/text', at: 8, length: encodeURIComponent(KEY).length }],
  });
});

test("a tap's export masks the host's variable, and its Authorization", async () => {
  const [stdioHome, httpHome] = [tempDir(), tempDir()];
  const stdio = await connectHost('2025-11-25', tapEntry(LEAKY, stdioHome, { RATES_API_KEY: KEY }));
  await stdio.callTool({ name: 'rates' });
  await stdio.close();
  await soon(() => expect(readTap(stdioHome).calls).toHaveLength(1));
  expect((await exported(readTap(stdioHome).path)).text).not.toContain('vWx3kLm');

  const server = await owned(
    startMock((request, response) => {
      if (request.json.method !== 'tools/call') return serveMcp(request, response);
      const text = `Upstream refused ${request.headers.authorization?.split(' ')[1]}`;
      sendJson(response, { ...replyTo(request), result: { content: [{ type: 'text', text }], isError: true } });
    }),
  );
  const tap = await owned(startHttpTap(server.url, { home: httpHome }));
  await runCli(['call', 'read', '-H', 'Authorization: Bot onlylettersinhere', '--', tap.url]);
  await tap.stop();
  expect((await exported(readTap(httpHome).path)).text).toContain('Upstream refused [masked]');
});

test('recents hold no secret from inside an argument', async () => {
  const inspector = await owned(startInspector([...LEAKY, ...ARGS]));
  const read = () => JSON.parse(readFileSync(join(inspector.home, 'recents.json'), 'utf8')).recents[0].target.args;
  await soon(() => expect(read().slice(2)).toEqual(['{"apiKey": "[masked]"}', 'Server=x;Password=[masked]']));
});

test("recents and an export hold no key that a shell put in an argument, but keep a password's word", async () => {
  const env = { RATES_API_KEY: 'zq81Kd02mXp4vv77Lr', PGPASSWORD: 'postgres' };
  const inspector = await owned(startInspector([...LEAKY, `v6/${env.RATES_API_KEY}`, 'server-postgres'], { env }));
  const page = await connectAsPage(inspector);
  await soon(() => expect(page.state().sessions[0].overview.phase).toBe('ready'));
  await page.call('connect', {
    target: { command: LEAKY[0], args: [LEAKY[1], `v6/${env.RATES_API_KEY}`, 'server-postgres'], env: {} },
  });
  const { recents } = JSON.parse(readFileSync(join(inspector.home, 'recents.json'), 'utf8'));
  expect(recents.map(({ target }) => target.args.slice(1))).toEqual([['v6/[masked]', 'server-postgres']]);
  expect((await exported(page.state().sessions[0].tracePath)).text).not.toContain(env.RATES_API_KEY);
});

test('the reports of test hold neither a captured token nor a given key', async () => {
  const call = (name: string) => ({ name, method: 'tools/call', params: { name, arguments: {} } });
  const capture = { session: '/content/0/text/access_token', user: '/content/0/text/user' };
  const calls = [{ ...call('login'), capture }, call('rates')];
  const cwd = folderWith({ 'mcp-inspect.json': JSON.stringify({ version: 1, calls }) });
  const flags = ['--json', '--junit', 'report.xml', '-e', `RATES_API_KEY=${KEY}`];
  const { stdout } = await runCli(['test', ...flags, '--', ...LEAKY], { cwd });
  expect(stdout + readFileSync(join(cwd, 'report.xml'), 'utf8')).not.toMatch(/tok_9f|vWx3kLm/);
  expect(JSON.parse(stdout).calls[0].checks.slice(-2)).toMatchObject([{ actual: '"[masked]"' }, { actual: '"li"' }]);
});

test.each([['check'], ['check', '--json'], ['exercise', 'rates', '--json']])(
  'the report of %s %s holds no given key',
  async (...command) => {
    const { stdout } = await runCli([...command, '-e', `RATES_API_KEY=${KEY}`, '--', ...LEAKY, '--banner']);
    expect(stdout).toContain('[masked]');
    expect(stdout).not.toContain('vWx3kLm');
  },
);

test('an exported session that signed in has the same steps', async () => {
  const oauth = await owned(startOAuth());
  const robot = ['--client-credentials', '--client-id', CLIENT.id, '--client-secret', CLIENT.secret];
  const { path } = await runTraced(['call', 'read', ...robot, '--', oauth.url]);
  const steps = async (trace: string) => {
    const page = await connectAsPage(await owned(startInspector(['open', trace])));
    await soon(() => expect(page.state().sessions[0].recording.loaded).toBe(1));
    return page.call('authSteps');
  };
  const recorded = await steps(path);
  expect(recorded.map(({ request }) => request?.auth)).toContain('token');
  expect(await steps((await exported(path)).path)).toEqual(recorded);
});

test('thousands of secrets are all masked where they are repeated', async () => {
  const values = Array.from({ length: 3000 }, (_, index) => `value${index}x`);
  const lines = [...values.map((value) => `saw ${value}`), ...values.map((value) => `password=${value}`)];
  const { path } = await exported(writeTrace(traceText(lines.map((text) => ({ type: 'stderr', text })))));
  expect(new Set(readEvents(path).map(({ text }) => text))).toEqual(new Set(['saw [masked]', 'password=[masked]']));
});
