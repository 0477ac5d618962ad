import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHeader, type EventFields } from '@mcp-inspect/trace';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import type { ExportChoice } from '../traces/trace-contract.ts';
import { withEvents } from '../traces/trace-file.ts';
import { type ExportSource, exportTrace } from './export-trace.ts';

const folder = mkdtempSync(join(tmpdir(), 'mcp-inspect-export-'));
afterAll(() => rmSync(folder, { recursive: true }));
const header = createHeader({ command: 'server', args: [], env: {} });

async function exported(source: ExportSource, choice: ExportChoice): Promise<string> {
  const environment = { version: '1', viewerFolder: '', localesFolder: '' };
  let text = '';
  for await (const piece of (await exportTrace(source, choice, environment)).pieces) text += piece;
  return text;
}

/** The export, and the export from a store with no `line`, in which every event is searched in every pass. */
function exportBothWays(
  events: EventFields[],
  write = (json: string) => json,
  choice: ExportChoice = { format: 'jsonl', mask: true },
): Promise<string[]> {
  const path = join(folder, 'trace.jsonl');
  const lines = [header, ...events.map((fields, t) => ({ seq: t + 1, t, ...fields }))];
  writeFileSync(path, lines.map((line) => write(JSON.stringify(line))).join('\n'));
  return withEvents(path, ({ header, view }) => {
    const plain = { ...view, store: { get: (seq: number) => view.store.get(seq) } };
    return Promise.all([exported({ header, view }, choice), exported({ header, view: plain }, choice)]);
  });
}

const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const writer = fc.constantFrom<(json: string) => string>(
  (json) => json,
  (json) => json.replace(/[^\0-~]|[hkw]/g, escaped),
  (json) => json.replaceAll('/', '\\/'),
);
const PEM_LINE = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj';
const text = fc
  .array(
    fc.constantFrom(
      ...['plain words', 'hunter2hunter2', 'hunter2', 'password=hunter2hunter2', '密码：北京2026北京', '北京2026北京'],
      ...['postgres://me:s3cr3t99@db', 's3cr3t99', 'token="a/b\\c12345"', 'a/b\\c12345', 'Bearer abc123def456'],
      ...['abc123def456', '-----BEGIN PRIVATE KEY-----', PEM_LINE, ' '.repeat(20), '\n'],
    ),
    { minLength: 1, maxLength: 2 },
  )
  .map((parts) => parts.join(' '));
const event = fc.tuple(text, writer, fc.nat(6)).map(([text, write, kind]): EventFields => {
  const others = [
    { type: 'stderr', text },
    { type: 'stdout', text },
    { type: 'model-body', request: 1, text },
    { type: 'http-request', method: 'GET', url: text, headers: [] },
    { type: 'stderr', text, secrets: [{ what: 'GIVEN', in: '/text', at: 0, length: 7 }] },
  ] as EventFields[];
  return others[kind] ?? { type: 'frame', from: 'server', text: write(JSON.stringify({ result: { text } })) };
});

test('skipping the events that look harmless masks just what searching every event masks', async () => {
  const property = fc.asyncProperty(fc.array(event, { maxLength: 12 }), writer, async (events, write) => {
    const [quick, plain] = await exportBothWays(events, write);
    expect(quick).toBe(plain);
  });
  await fc.assert(property, { seed: 20261231, numRuns: 200 });
}, 60_000);

/** Other ways to write a line, of which an export must keep no sign. */
const respelling = fc.constantFrom<[string | RegExp, string]>(
  ['', ''],
  [/$/, '\r'],
  [/^/, ' '],
  [',"type"', ',\r"type"'],
  [/"t":\d+/, '$&.0'],
  [/"t":\d+/, '$&.25'],
  [/"t":\d+/, '$&e0'],
  [/"t":\d+/, '"t":0.0000001'],
  [/"t":\d+/, '"t":9007199254740993'],
  ['"text":', '"text":"dropped","text":'],
  [/\}$/, ',"text":"last"}'],
  [/\}$/, ',"eol":"\\r\\n","scope":1}'],
  [/\}$/, ',"scope":1,"scope":2}'],
  [/\}$/, ',"0":"first"}'],
);

test('a line that is copied unparsed reads as if it had been written again', async () => {
  const choice = fc.record({ format: fc.constantFrom('jsonl', 'har'), mask: fc.boolean() });
  const events = fc.array(event, { maxLength: 6 });
  const property = fc.asyncProperty(events, writer, respelling, choice, async (all, write, [old, respelt], chosen) => {
    const [quick, plain] = await exportBothWays(all, (json) => write(json).replace(old, respelt), chosen);
    expect(quick).toBe(plain);
  });
  await fc.assert(property, { seed: 20261231, numRuns: 400 });
}, 60_000);

test('a secret is masked in an earlier event that looks harmless', async () => {
  const frame = (text: string): EventFields => ({ type: 'frame', from: 'server', text });
  const [quick] = await exportBothWays([frame('{"said":"hunter2hunter2"}'), frame('{"password":"hunter2hunter2"}')]);
  expect(quick).toContain(String.raw`{\"said\":\"[masked]\"}`);
  expect(quick).not.toContain('hunter2');
});
