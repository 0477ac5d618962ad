import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scripted } from '../support/check.ts';
import { runCli, startEverything, targets } from '../support/index.ts';
import { CLIENT, startOAuth } from '../support/oauth.ts';
import { CART_CALLS, folderWithCalls, ORDERS, startOrders, toolCall } from '../support/orders.ts';
import { openForSaving } from '../support/saving.ts';
import { owned, soon } from '../support/vitest.ts';

const at = { '/structuredContent/rows': { length: 2 }, '/structuredContent/rows/*/email': { absent: true } };
const PAGE = toolCall('pages', 'list_orders', { limit: 2 }, { expect: { notContains: '@', at } });

async function run(calls, args = [], { faults = '', target = ORDERS } = {}) {
  const cwd = folderWithCalls(calls);
  const ended = await runCli(['test', '--junit', 'junit.xml', ...args, '--', ...target], {
    cwd,
    env: { FAULTS: faults },
  });
  return { ...ended, cwd, read: (name = 'junit.xml') => readFileSync(join(cwd, name), 'utf8') };
}

test('a limit that is ignored and an email that leaks each fail, and say where', async () => {
  expect((await run([PAGE])).code).toBe(0);
  const { code, stdout, read } = await run([PAGE], [], { faults: 'no-limit email' });
  expect(stdout).toMatch(/\/structuredContent\/rows\n +expected {2}a length of 2\n +actual {4}50 items\n/);
  expect(stdout).toContain('1 of 50 failed, first /structuredContent/rows/1/email: "li@example.com"');
  expect(read()).toMatch(/notContains: .* found in \/content\/0\/text: .*li@example.com/);
  expect(code).toBe(6);
});

test('a second connection over HTTP finds a shared cart, and has a trace of its own', async () => {
  const [apart, shared] = await Promise.all([owned(startOrders()), owned(startOrders('shared-cart'))]);
  const again = toolCall(
    'the first keeps its cart',
    'show_cart',
    {},
    { session: 'first', expect: { contains: 'tea' } },
  );
  const good = await run([...CART_CALLS, again], ['--trace', 'run.jsonl'], { target: [apart.url] });
  expect(good.code, good.stdout).toBe(0);
  expect(good.stderr).toContain('another client of the same running server');
  expect(good.read('run.jsonl')).toContain('tea');
  expect(good.read('run.second.jsonl')).toContain('\\"items\\":[]');

  const bad = await run(CART_CALLS, ['--json'], { target: [shared.url] });
  expect(JSON.parse(bad.stdout).calls).toMatchObject([{ status: 'passed' }, { status: 'failed', session: 'second' }]);
  expect(bad.code).toBe(6);
});

test('a second connection signs in as the first did', async () => {
  const { url } = await owned(startOAuth());
  const calls = [toolCall('first', 'read'), toolCall('second', 'read', {}, { session: 'second' })];
  const robot = ['--client-credentials', '--client-id', CLIENT.id, '--client-secret', CLIENT.secret];
  expect(await run(calls, robot, { target: [url] })).toMatchObject({ code: 0 });
});

test('the reference server keeps a toggle for each session', async () => {
  const { url } = await owned(startEverything('http'));
  const toggle = (name, session, pattern) =>
    toolCall(name, 'toggle-subscriber-updates', {}, { session, expect: { at: { '/content/0/text': { pattern } } } });
  const calls = [toggle('a', 'first', '^Started'), toggle('b', 'second', '^Started'), toggle('c', 'first', '^Stopped')];
  const { code, stdout } = await run(calls, ['--coverage', '--fail-on', 'error'], { target: [url] });
  expect(code, stdout).toBe(0);
});

test('a secret that leaks is reported without its value', async () => {
  const expected = { notContains: '${env:KEY}', at: { '/content/0/text': { pattern: '^${env:KEY}', length: 1 } } };
  const calls = [toolCall('echoes', 'echo_request', { key: '${env:KEY}' }, { expect: expected })];
  const { stdout, read } = await run(calls, ['-e', 'KEY=hunter.2'], { target: targets.faulty });
  expect(stdout).toMatch(/found in \/content\/0\/text: .*\$\{env:KEY\}/);
  expect(stdout + read()).not.toContain('hunter');
});

test('a second connection that cannot be opened skips its calls, and the first goes on', async () => {
  const { url } = await owned(startOrders('one-client'));
  const { code, stdout } = await run([...CART_CALLS, PAGE], [], { target: [url] });
  expect(stdout).toMatch(/skip {2}keeps carts apart.*“second” could not be opened.*503.*pass {2}pages/s);
  expect(code).toBe(6);
});

test('over stdio it is another process, which keeps its own state and is started again after a crash', async () => {
  const second = (name, tool, rest = {}) => toolCall(name, tool, { item: 'rice' }, { session: 'second', ...rest });
  const calls = [
    ...CART_CALLS,
    second('adds', 'add_to_cart'),
    second('keeps', 'show_cart', { expect: { contains: 'rice' } }),
    second('crashes', 'close_shop'),
    second('forgets', 'show_cart', { expect: { notContains: 'rice' } }),
  ];
  const { stdout, stderr } = await run(calls, ['--json'], { faults: 'shared-cart' });
  expect(JSON.parse(stdout)).toMatchObject({ passed: 5, failed: 1 });
  expect(stderr).toContain('another process of the server');
});

test('findings fail the run only with --fail-on, on any connection', async () => {
  const plain = await run(CART_CALLS, [], { faults: 'print' });
  expect(plain.code).toBe(0);
  const { code, stdout, read } = await run(CART_CALLS, ['--fail-on', 'error', '--json'], { faults: 'print' });
  const { failed, findings, failOn } = JSON.parse(stdout);
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect([code, failed, failOn.passed]).toEqual([6, 0, false]);
  expect(errors).toMatchObject([{ session: 'second', message: expect.stringContaining('The cart is empty.') }]);
  expect(plain.stderr).toContain(errors[0].rule);
  expect(read()).toContain(`<failure message="Findings: ${errors[0].rule}">`);
  expect((await run(CART_CALLS, ['--fail-on', 'error', '--mute', errors[0].rule], { faults: 'print' })).code).toBe(0);
});

test('a warning about the catalog fails only --fail-on warning', async () => {
  const target = scripted({
    tools: [{ name: 'a'.repeat(100), description: 'Long.', inputSchema: { type: 'object' } }],
  });
  const calls = [{ name: 'pings', method: 'ping' }];
  expect((await run(calls, ['--fail-on', 'error'], { target })).code).toBe(0);
  const { code, stdout } = await run(calls, ['--fail-on', 'warning'], { target });
  expect(stdout).toMatch(/FAIL {2}findings {2}\d warnings?\..*1 passed, findings failed\n$/s);
  expect(code).toBe(6);
});

test('coverage counts the calls that were sent', async () => {
  const skipped = toolCall('needs an id', 'close_shop', { item: '${id}' });
  const calls = [{ ...PAGE, capture: { id: '/nothing' } }, skipped];
  const { stdout } = await run(calls, ['--coverage', 'mcp-inspect.json', '--json']);
  const notCalled = ['add_to_cart', 'show_cart', 'close_shop'];
  expect(JSON.parse(stdout).coverage).toEqual({ passed: true, percent: 25, called: ['list_orders'], notCalled });

  expect((await run([PAGE, ...CART_CALLS], ['--coverage=75'])).code).toBe(0);
  const low = await run([PAGE, ...CART_CALLS], ['--coverage', '75.1']);
  expect(low.stdout).toMatch(/FAIL {2}coverage {2}Called 3 of 4 tools \(75%\).*\n +Never called: close_shop\n/);
  expect(low.read()).toMatch(/tests="4" failures="1".*name="coverage".*Never called: close_shop/s);
  expect(low.code).toBe(6);
  for (const bad of ['101', '', '-1', 'most']) expect((await run([PAGE], [`--coverage=${bad}`])).code).toBe(1);
});

test.each([
  ['a list that fails', { faults: 'no-list' }, 6, 2],
  ['no connection', { target: [process.execPath, '-e', ''] }, 4, 3],
])('after %s, neither findings nor coverage pass', async (_, options, exitCode, errors) => {
  const { code, stdout, read } = await run([PAGE], ['--coverage=0', '--fail-on', 'error', '--json'], options);
  expect(JSON.parse(stdout)).toMatchObject({ coverage: { passed: false, percent: null }, failOn: { passed: false } });
  expect(read().match(/<(error|failure) /g)).toHaveLength(errors);
  expect(code).toBe(exitCode);
});

test('the page keeps one second session, restarts it after the first, and closes it with the first', async () => {
  const page = await openForSaving(ORDERS, folderWithCalls(CART_CALLS));
  await page.ready();
  const { id: session } = page.session();
  async function runAll() {
    await page.call('runSaved', { session });
    const { results } = await page.savedResults();
    expect(results.map(({ status }) => status)).toEqual(['passed', 'passed']);
    await soon(() => expect(page.state().sessions.map(({ id }) => id)).toEqual([session, results[1].sentOn]));
    return page.state().sessions[1];
  }
  const opened = await runAll();
  expect(await runAll()).toMatchObject({ id: opened.id, overview: { connection: opened.overview.connection } });
  await page.call('restart', { session });
  await soon(() => expect(page.session().overview).toMatchObject({ phase: 'ready', connection: 2 }));
  await runAll();
  await soon(() => expect(page.state().sessions[1]).toMatchObject({ id: opened.id, overview: { connection: 2 } }));

  await page.call('closeSession', { session: opened.id });
  expect((await runAll()).id).not.toBe(opened.id);
  await page.call('closeSession', { session });
  await soon(() => expect(page.state().sessions).toEqual([]));
});
