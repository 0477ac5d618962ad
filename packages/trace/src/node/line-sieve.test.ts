import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { seeded } from '../../test/script.ts';
import { Conversation } from '../conversation.ts';
import type { EventFields, TraceEvent } from '../events.ts';
import { createHeader } from '../format.ts';
import { searchableText } from '../log/describe.ts';
import type { EventStore } from '../store.ts';
import { TraceView } from '../view/trace-view.ts';
import { TraceReader } from './trace-reader.ts';
import { TraceWriter } from './trace-writer.ts';
import { wordPatterns } from './word-patterns.ts';

const folder = mkdtempSync(join(tmpdir(), 'mcp-inspect-sieve-'));
afterAll(() => rmSync(folder, { recursive: true }));
const path = join(folder, 'trace.jsonl');
const header = createHeader({ command: 'server', args: [], env: {} });

function search(view: TraceView, filter: string): number[] {
  const found = view.search(filter);
  do found.advance();
  while (found.progress < 1);
  return [...found.advance()];
}

/** With no `sift`, a search reads every event. */
const plainView = (conversation: Conversation, store: EventStore) =>
  new TraceView(conversation, { get: (seq) => store.get(seq) });

const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
/** As JSON.stringify, Python, Go, PHP and .NET write JSON, and with every character of every string escaped. */
const writer = fc.constantFrom<(json: string) => string>(
  (json) => json,
  (json) => json.replace(/[^\0-~]/g, escaped),
  (json) => json.replace(/[<>&]/g, escaped),
  (json) => json.replaceAll('/', '\\/'),
  (json) => json.replace(/[^\0-~]|\+/g, (unit) => escaped(unit).toUpperCase().replace('U', 'u')),
  (json) => json.replace(/"(?:[^"\\]|\\.)*"/g, (string) => `"${JSON.parse(string).replace(/[\s\S]/g, escaped)}"`),
);

const WORDS = [
  'Error',
  'kelvin',
  '\u212aELV\u0130N',
  '中文',
  '错误：',
  'ΟΔΟΣ',
  'Привет',
  'STRAẞE',
  '😀',
  '[masked]',
  '42',
  '32601',
];
const MARKS = [...' \n\t"\\/<+.(*', '\x1b[31m', '\\n', '\\u4e2d', '\\u0041', '\ud83d', '\ufffd'];
const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...MARKS), fc.string({ unit: 'binary', maxLength: 2 })),
  maxLength: 6,
});
const log = (data: string) => ({ jsonrpc: '2.0', method: 'notifications/message', params: { data } });
const fields = fc
  .tuple(text, text, writer, fc.nat(7), fc.constantFrom(0, 0, 0, 0, 0, 0, 30_000, 70_000))
  .map(([first, second, write, kind, padding]): EventFields => {
    const frame = (value: unknown) => ({ type: 'frame', from: 'server', text: write(JSON.stringify(value)) }) as const;
    const others: EventFields[] = [
      { type: 'stderr', text: '-'.repeat(padding) + first },
      { type: 'stdout', text: first },
      { type: 'http-request', method: 'POST', url: first, headers: [['Authorization', second]] },
      { type: 'process-exit', code: 42, signal: null },
      frame([log(first), log(second)]),
    ];
    return others[kind] ?? frame(log(first));
  });
const events = fc
  .array(fields, { minLength: 1, maxLength: 12 })
  .map((all) => all.map((each, index) => ({ seq: 2 * index + 1, t: index, ...each }) as TraceEvent));

/** Words are cut from the events, so that most filters match something. */
const cuts = fc.array(fc.tuple(fc.nat(), fc.nat(120), fc.integer({ min: 1, max: 20 }), fc.boolean()), {
  minLength: 1,
  maxLength: 2,
});
const filterOf = (all: TraceEvent[], terms: [number, number, number, boolean][]) =>
  terms
    .map(([index, fromEnd, length, isNegated]) => {
      const whole = searchableText(all[index % all.length] as TraceEvent);
      const word = whole.slice(-1 - (fromEnd % whole.length)).slice(0, length);
      return (isNegated ? '-' : '') + (word.includes('"') ? word : `"${word}"`);
    })
    .join(' ');
const filters = fc.array(cuts, { minLength: 5, maxLength: 5 });

test('a search of a file finds the rows that reading every event finds', async () => {
  const property = fc.asyncProperty(events, writer, filters, async (all, write, terms) => {
    writeFileSync(path, [header, ...all].map((line) => write(JSON.stringify(line))).join('\n'));
    const conversation = new Conversation();
    const reader = await TraceReader.open(path, conversation.add);
    await reader.readToEnd();
    const [sifted, plain] = [new TraceView(conversation, reader), plainView(conversation, reader)];
    for (const filter of [...terms.map((each) => filterOf(all, each)), ...WORDS])
      expect(search(sifted, filter), filter).toEqual(search(plain, filter));
    await reader.close();
  });
  await fc.assert(property, { ...seeded, numRuns: 60 });
}, 60_000);

test('so does a search that is kept while the trace is written', () => {
  const property = fc.property(events, cuts, fc.infiniteStream(fc.boolean()), (all, terms, flushes) => {
    const [conversation, store] = [new Conversation(), new TraceWriter(path, header)];
    const [view, filter] = [new TraceView(conversation, store), filterOf(all, terms)];
    for (const event of all) {
      store.append(event);
      conversation.add(event);
      if (flushes.next().value) store.flush();
      expect(search(view, filter), filter).toEqual(search(plainView(conversation, store), filter));
    }
    store.close();
  });
  fc.assert(property, { ...seeded, numRuns: 60 });
}, 60_000);

test('only the lines with every part of a word are read', () => {
  const store = new TraceWriter(path, header);
  const seqs = Array.from({ length: 3000 }, (_, index) => index + 1);
  const texts: Record<number, string> = { 7: 'rare', 1500: 'Line RARE', 2999: String.raw`\u4e2d\u6587` };
  for (const seq of seqs) store.append({ seq, t: 0, type: 'stderr', text: texts[seq] ?? 'a common line' });
  store.flush();
  const nextCandidate = store.sift(['line rare', '中文']);
  expect(seqs.filter((seq) => nextCandidate(seq) === seq)).toEqual([1500, 2999]);
  store.close();
});

test('a search skips many lines at once, but never one that matches', () => {
  const seqs = Array.from({ length: 3000 }, (_, index) => index + 1);
  const places = fc.uniqueArray(fc.constantFrom(...seqs), { maxLength: 8 });
  const property = fc.property(places, places, places, (matching, described, missing) => {
    const [conversation, store] = [new Conversation(), new TraceWriter(path, header)];
    for (const seq of seqs.filter((each) => !missing.includes(each))) {
      const text = JSON.stringify(log(matching.includes(seq) ? 'exited' : 'common'));
      const fields: EventFields = described.includes(seq)
        ? { type: 'process-exit', code: 1, signal: null }
        : { type: 'frame', from: 'server', text };
      store.append({ seq, t: 0, ...fields });
      conversation.add({ seq, t: 0, ...fields });
    }
    store.flush();
    const expected = [...new Set([...matching, ...described])].filter((seq) => !missing.includes(seq));
    const found = search(new TraceView(conversation, store), 'exited').map((row) => conversation.rows.first(row).seq);
    expect(found).toEqual(expected.sort((a, b) => a - b));
    store.close();
  });
  fc.assert(property, { ...seeded, numRuns: 20 });
});

test('a search in many slices finds a word in a late entry of an early row', () => {
  const [conversation, store] = [new Conversation(), new TraceWriter(path, header)];
  const frames = [
    ['client', { id: 1, method: 'ping' }],
    ...Array.from({ length: 20 }, (_, index) => ['server', log(`common ${index}`)] as const),
    ['server', { id: 1, result: { said: 'rare' } }],
  ] as const;
  for (const [t, [from, message]] of frames.entries()) {
    const event = { seq: t + 1, t, type: 'frame', from, text: JSON.stringify(message) } as const;
    store.append(event);
    conversation.add(event);
  }
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 10));
  const view = new TraceView(conversation, store);
  const [first, others] = [search(view, 'rare'), search(view, '-rare')];
  clock.mockRestore();
  store.close();
  expect(first).toEqual([1]);
  expect(others).toEqual(Array.from({ length: 20 }, (_, index) => index + 2));
});

test('every capital letter is found by its lower case', () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  const missed = characters.filter((capital) => {
    if (capital.toLowerCase() === capital) return false;
    const bytes = Buffer.from(capital).toString('latin1');
    return !wordPatterns(capital.toLowerCase()).every((pattern) => pattern.test(bytes));
  });
  expect(missed).toEqual([]);
});
