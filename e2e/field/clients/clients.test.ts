import { afterAll, test, vi } from 'vitest';
import { check } from '../../support/check.ts';
import { startHttpDemo, targets } from '../../support/index.ts';
import { runTraced } from '../../support/traced.ts';
import { owned } from '../../support/vitest.ts';
import { FAULTS, type Fault, type Target } from './faults.ts';
import { startClients, TIMEOUT_MS } from './sdk-clients.ts';

// Most of the time goes to waiting for servers that never answer.
vi.setConfig({ maxConcurrency: 10 });

const isNamed = ({ severity }: { severity: string }) => severity !== 'hint';
const clients = startClients();
afterAll(clients.stop);

async function withServer<Value>({ start }: Fault, use: (target: Target) => Promise<Value>) {
  const { target, stop } = await start();
  return use(target).finally(stop);
}

/** Each named client that cannot use the server, with its error. */
async function errorsOf(names: string[], fault: Fault) {
  const use = (name: string) => withServer(fault, (target) => clients.uses[name](target, fault.call));
  const outcomes = await Promise.all(names.map(async (name) => [name, await use(name)]));
  return outcomes.filter(([, error]) => error);
}

/** `check` calls no tool, so a fault in a call is judged from the trace of that call. */
async function judge(target: Target, { call }: Fault) {
  const flags = ['--timeout', String(TIMEOUT_MS), '--', ...[target].flat()];
  if (!call) return { findings: (await check(flags)).findings };
  const { path, received } = await runTraced(['call', call.name, '--args', JSON.stringify(call.arguments), ...flags]);
  const [, refusal] = /"error":\{"code":-?\d+,"message":"(.+?)"/.exec(received.at(-1) ?? '') ?? [];
  const { findings } = await check([path]);
  return { refusal, findings: findings.some(isNamed) ? findings : (await check(flags)).findings };
}

test.concurrent.for(FAULTS.map((fault) => [fault.name, fault] as const))(
  '%s: an SDK client that cannot use it means an error or a warning',
  { timeout: 180_000 },
  async ([, fault], { expect }) => {
    const errors = await errorsOf(Object.keys(clients.uses), fault);
    const { findings = [], refusal } =
      errors.length > 0 ? await withServer(fault, (target) => judge(target, fault)) : {};
    // A client that passes on the server's own refusal of a call has used the server.
    const unexplained = findings.some(isNamed)
      ? []
      : errors.filter(([, error]) => !refusal || !error.includes(refusal));
    // Among so many processes, a healthy server can start too late for a client. A fault shows again.
    expect(
      await errorsOf(
        unexplained.map(([name]) => name),
        fault,
      ),
    ).toEqual([]);
  },
);

test('every client can use a healthy server, so that a failure above means a fault', async ({ expect }) => {
  const { url } = await owned(startHttpDemo());
  for (const use of Object.values(clients.uses)) {
    expect(await Promise.all([use(url), use(targets.faulty, { name: 'ok', arguments: {} })])).toEqual([
      undefined,
      undefined,
    ]);
    expect(await use(targets.faulty, { name: 'misspelt_content', arguments: {} })).toBeDefined();
  }
});
