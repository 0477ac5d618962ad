import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { appQueries } from '@mcp-inspect/apps';
import { diagnosisQueries } from '@mcp-inspect/diagnosis';
import { traceQueries } from '@mcp-inspect/trace';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { exportTrace } from '../export/export-trace.ts';
import { RecordedSession } from '../sessions/recorded-session.ts';
import { TraceFile } from './trace-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'damaged-'));
afterAll(() => rmSync(folder, { recursive: true }));
const fixtures = fileURLToPath(new URL('../../../../packages/trace/fixtures', import.meta.url));

const ODD_VALUES = [undefined, null, true, 0, -1, 1.5, 1e300, '', 'constructor', [], [null], {}, { toString: 1 }];
/** Each is a line, the steps to a value in it, and what that becomes. */
const FAILED_ONCE = {
  'version-1.jsonl': [[[[31, [66], { toString: 1 }]]]],
  'version-1-http.jsonl': [[[[3, [6, 0], { toString: 1 }]]]],
};

/** Replaces one value, however deep, even inside a frame's text. */
function damage(value, [step, ...rest]: number[], odd: unknown) {
  if (step === undefined) return odd;
  if (typeof value === 'string' && value.startsWith('{"jsonrpc')) {
    return JSON.stringify(damage(JSON.parse(value), [step, ...rest], odd));
  }
  const keys = typeof value === 'object' && value ? Object.keys(value) : [];
  const key = keys.includes('text') && step % 2 ? 'text' : keys[(step >> 1) % keys.length];
  return key === undefined ? odd : Object.assign(value, { [key]: damage(value[key], rest, odd) });
}

async function lookAtEverything(path: string) {
  const session = new RecordedSession(await TraceFile.open(path, {}), () => {});
  const { view, findings } = session;
  await session.load();
  try {
    expect(session.state().problem ?? '').not.toContain('What came before it is shown');
    for (const query of ['handshake', 'connectionReport', 'toolTimings', 'authSteps', 'catalogChanges'])
      await { ...traceQueries, ...diagnosisQueries }[query](view, {});
    for (const { id } of traceQueries.rows(view, { filter: '-zzz', start: 0, count: 500 }).rows) {
      for (const entry of traceQueries.exchange(view, { row: id })?.entries ?? []) traceQueries.body(view, entry);
      appQueries.appReport(view, { row: id });
    }
    traceQueries.catalog(view, { kind: 'tools' });
    for (const { id } of traceQueries.eventSubscriptions(view)) traceQueries.eventFeed(view, { subscription: id });
    expect(findings.list().filter(({ message }) => message.english.includes('the rule failed'))).toEqual([]);
    let har = '';
    for await (const piece of (await exportTrace(session, { format: 'har', mask: true }, {})).pieces) har += piece;
    expect(JSON.parse(har).log.version).toBe('1.2');
  } finally {
    await session.close();
  }
}

test.each(readdirSync(fixtures))('%s opens, shows and exports whatever its values are changed to', async (name) => {
  const [header, ...lines] = readFileSync(join(fixtures, name), 'utf8').trim().split('\n');
  const steps = fc.array(fc.nat(99), { minLength: 1, maxLength: 7 });
  const change = fc.tuple(fc.nat(lines.length - 1), fc.noBias(steps), fc.constantFrom(...ODD_VALUES));
  const property = fc.asyncProperty(fc.array(change, { minLength: 1 }), async (changes) => {
    const damaged = [...lines];
    for (const [at, steps, odd] of changes) damaged[at] = JSON.stringify(damage(JSON.parse(lines[at]), steps, odd));
    writeFileSync(join(folder, name), [header, ...damaged].join('\n'));
    await lookAtEverything(join(folder, name));
  });
  await fc.assert(property, { seed: 20261225, numRuns: 120, examples: FAILED_ONCE[name] });
});
