import { expect, onTestFinished, test } from 'vitest';
import { runCli, startEverything, startHttpDemo, targets } from '../support/index.ts';
import { runTraced } from '../support/traced.ts';

const MODERN = '2026-07-28';
const LEGACY = '2025-11-25';

async function negotiate(target, ...options) {
  const { code, stderr, events, sent } = await runTraced(['list', 'tools', ...options, '--', ...target]);
  const all = (type) => events.filter((event) => event.type === type);
  return {
    code,
    stderr,
    events,
    opening: sent.map(({ method }) => method).filter((method) => ['server/discover', 'initialize'].includes(method)),
    starts: all('process-start').length,
    transport: all('connect').at(-1).transport,
    revision: all('ready').at(-1)?.revision,
  };
}

const faulty = (...flags) => [...targets.faulty, ...flags];

test('a refused probe leads to initialize on the same process', async () => {
  expect(await negotiate(faulty())).toMatchObject({
    code: 0,
    opening: ['server/discover', 'initialize'],
    starts: 1,
    revision: LEGACY,
  });
});

test('a server that exits at the probe is started again', async () => {
  expect(await negotiate(faulty('--exit-on-probe'))).toMatchObject({ code: 0, starts: 2, revision: LEGACY });
});

test('a crash at start is printed once, unless the second start says something else', async () => {
  const crash = (word) => ['node', '-e', `console.error('at %d\\n%s', process.pid, ${word}); process.exit(1)`];
  const same = await negotiate(crash('"no key"'));
  expect(same).toMatchObject({ code: 4, starts: 2 });
  const [told] = same.stderr.split('Could not connect');
  expect(told).toMatch(/^at \d+\nno key\nConnecting .*\n\(It printed the same again\.\)\n$/);
  const other = await negotiate(
    crash('fs.readSync(0, b = Buffer.alloc(50)) && String(b).match(/"method":"(.*?)"/)[1]'),
  );
  expect(other.stderr).toMatch(/^at \d+\nserver\/discover\nConnecting .*\nat \d+\ninitialize\n/);
});

test('a server that ignores the probe gets initialize too', async () => {
  expect(await negotiate(faulty('--silent-on-probe'))).toMatchObject({ code: 0, starts: 1, revision: LEGACY });
});

test('a slow server of both eras is started again as modern', async () => {
  const slow = faulty('--dual-era', '--slow-start', '3000');
  expect(await negotiate(slow)).toMatchObject({ code: 0, starts: 2, revision: MODERN });
});

test("the probe's validation errors are recorded, and left off the terminal", async () => {
  const { code, stderr, events } = await negotiate(faulty('--noisy-on-probe'));
  expect(code).toBe(0);
  expect(events.filter(({ type, probe }) => type === 'stderr' && probe)).toHaveLength(241);
  expect(stderr).toBe('');
});

test('a server may agree on an older revision than was offered', async () => {
  expect(await negotiate(faulty('--revision', '2024-11-05'))).toMatchObject({ code: 0, revision: '2024-11-05' });
});

test.each(['2024-11-05', '2025-03-26', '2025-06-18', LEGACY, MODERN])('--protocol %s is kept to', async (revision) => {
  const opening = [revision === MODERN ? 'server/discover' : 'initialize'];
  expect(await negotiate(targets.demo, '--protocol', revision)).toMatchObject({ code: 0, opening, revision });
});

test('with no revision in common, both lists are named', async () => {
  const { code, stderr } = await negotiate(faulty('--unknown-revision'));
  expect(code).toBe(4);
  expect(stderr).toContain('2099-01-01');
  expect(stderr).toContain(MODERN);
});

test('a pinned modern revision does not fall back', async () => {
  expect(await negotiate(faulty(), '--protocol', MODERN)).toMatchObject({ code: 4, opening: ['server/discover'] });
});

test.each([
  ['Streamable HTTP', () => startEverything('http'), { transport: 'http', revision: LEGACY }],
  ['HTTP+SSE', () => startEverything('sse'), { transport: 'sse', revision: LEGACY }],
  ['modern HTTP', () => startHttpDemo(targets.modernDemo), { transport: 'http', revision: MODERN }],
])('%s is detected, and every request carries the given header', async (_name, start, expected) => {
  const server = await start();
  onTestFinished(() => server.stop());
  const outcome = await negotiate([server.url], '-H', 'X-Team: a: b');
  expect(outcome).toMatchObject({ code: 0, ...expected });
  const requests = outcome.events.filter(({ type }) => type === 'http-request');
  expect(requests.length).toBeGreaterThan(1);
  for (const { headers } of requests) expect(headers).toContainEqual(['X-Team', 'a: b']);
});

test('a failed start shows the exit code and stderr', async () => {
  const { code, stderr } = await runCli(['list', '--', ...faulty('--exit-at-start', '7')]);
  expect(code).toBe(4);
  expect(stderr).toContain('fatal: cannot start');
  expect(stderr).toContain('code 7');
});
