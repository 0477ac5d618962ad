import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { seeded } from '../../test/script.ts';
import type { TraceEvent } from '../events.ts';
import { createHeader } from '../format.ts';
import { TraceReader } from './trace-reader.ts';
import { TraceWriter } from './trace-writer.ts';

const folder = mkdtempSync(join(tmpdir(), 'trace-'));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
const newPath = () => join(folder, `${++files}.jsonl`);

const header = createHeader({ command: 'node', args: [], env: {} });
const stderr = (text: string, index: number): TraceEvent => ({ seq: index + 1, t: index, type: 'stderr', text });
const EVENTS = ['one', '中文', 'three'].map(stderr);
const toText = (lines: object[]) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
const CLEAN = toText([header, ...EVENTS]);

async function read(path: string) {
  const events: TraceEvent[] = [];
  const reader = await TraceReader.open(path, (event) => events.push(event));
  try {
    await reader.readToEnd();
    expect(events.map(({ seq }) => reader.get(seq))).toEqual(events);
    return { events, problem: reader.problem?.english };
  } finally {
    await reader.close();
  }
}

function readContent(content: string | Buffer) {
  const path = newPath();
  writeFileSync(path, content);
  return read(path);
}

test.each([
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['no last newline', CLEAN.trimEnd()],
  ['blank lines', CLEAN.replaceAll('\n', '\n\n')],
])('a file with %s reads like a clean one', async (_, content) => {
  expect(await readContent(content)).toEqual({ events: EVENTS, problem: undefined });
});

test.each([
  ['a newer version', toText([{ ...header, version: 2 }]), /version 2.*reads up to 1/],
  ['other JSON', '{"mcpServers":{}}', /Not an mcp-inspect trace/],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), /is UTF-16.*Save it as UTF-8/],
  ['nothing', '', /empty/],
])('a file of %s is refused by name', async (_, content, message) => {
  await expect(readContent(content)).rejects.toThrow(message);
});

test.each([
  ['text', 'oops'],
  ['a repeated seq', JSON.stringify(EVENTS[0])],
  ['a frame with no sender', '{"seq":2,"t":1,"type":"frame","text":"{}"}'],
  ['damaged base64', '{"seq":2,"t":1,"type":"stderr","text":"","base64":"%"}'],
])('a line of %s is skipped and reported', async (_, line) => {
  const { events, problem } = await readContent(CLEAN.split('\n').toSpliced(2, 0, line).join('\n'));
  expect([events, problem]).toEqual([EVENTS, 'Skipped a line that is not an event: line 3.']);
});

test('a file cut at any byte gives every whole event, and reports a torn line', async () => {
  const bytes = Buffer.from(CLEAN);
  for (let cut = bytes.indexOf('\n'); cut < bytes.length; cut++) {
    const lines = bytes.subarray(0, cut).toString().trimEnd().split('\n');
    const isTorn = !lines.at(-1)?.endsWith('}');
    expect(await readContent(bytes.subarray(0, cut))).toEqual({
      events: EVENTS.slice(0, lines.length - (isTorn ? 2 : 1)),
      problem: isTorn ? expect.stringMatching(/^The last line is incomplete/) : undefined,
    });
  }
});

test('damage to one line never costs another', async () => {
  const property = fc.asyncProperty(fc.nat(40), fc.uint8Array({ minLength: 1 }), async (at, noise) => {
    const damaged = Buffer.from(toText([stderr('中文', 1)]).trimEnd());
    damaged.set(noise.subarray(0, damaged.length - at), at);
    const [before, after] = [toText([header, stderr('one', 0)]), `\n${toText([stderr('last', 999)])}`];
    const { events } = await readContent(Buffer.concat([Buffer.from(before), damaged, Buffer.from(after)]));
    expect([events[0], events.at(-1)]).toEqual([stderr('one', 0), stderr('last', 999)]);
  });
  await fc.assert(property, seeded);
});

test('any text that is written comes back, before the flush, after it and from the file', async () => {
  const unit = fc.nat(0xffff).map((code) => String.fromCharCode(code));
  const text = fc.oneof(fc.string({ unit }), fc.constantFrom('\r\n', '\u2028', '\ud800', '中'.repeat(100_000)));
  const property = fc.asyncProperty(fc.array(text), async (texts) => {
    const events = texts.map(stderr);
    const writer = new TraceWriter(newPath(), header);
    for (const event of events) {
      writer.append(event);
      expect(writer.get(event.seq)).toEqual(event);
      if (event.seq % 2) writer.flush();
      expect(writer.get(event.seq)).toEqual(event);
    }
    writer.close();
    expect(await read(writer.path)).toEqual({ events, problem: undefined });
  });
  await fc.assert(property, { ...seeded, numRuns: 25 });
});

test('a long event, which is written in pieces, has the same line as a short one would', async () => {
  // The odd length puts the end of some piece inside the emoji.
  const text = '😀"\\\n中\0\ud800x'.repeat(150_000);
  const long = { ...stderr(text, 1), base64: 'AAAA'.repeat(20_000), eol: undefined, secrets: [] };
  const events = [stderr('中文', 0), long, stderr(text, 2), stderr('last', 3)];
  const obstacle = newPath();
  writeFileSync(obstacle, '');
  const writer = new TraceWriter(join(obstacle, 'trace.jsonl'), header);
  const readBack = () => toText(events.map(({ seq }) => writer.get(seq)));
  for (const event of events) writer.append(event);
  expect(readBack() === toText(events)).toBe(true);
  rmSync(obstacle);
  await vi.waitUntil(() => writer.flush() ?? !writer.failure, 5000);
  expect(readBack() === toText(events)).toBe(true);
  writer.close();
  expect(readFileSync(writer.path, 'utf8') === toText([header, ...events])).toBe(true);
});

test('a growing file is followed, and half a line waits for its end', async () => {
  const path = newPath();
  const events: TraceEvent[] = [];
  writeFileSync(path, CLEAN.slice(0, -10));
  const reader = await TraceReader.open(path, (event) => events.push(event));
  await reader.readMore();
  expect([events.length, reader.get(1)]).toEqual([2, EVENTS[0]]);
  appendFileSync(path, CLEAN.slice(-10));
  await reader.readMore();
  expect([events, reader.get(3)]).toEqual([EVENTS, EVENTS[2]]);
  await reader.close();
});

test('while the folder cannot be written events wait, and are then saved for the owner alone', () => {
  const obstacle = newPath();
  writeFileSync(obstacle, '');
  const writer = new TraceWriter(join(obstacle, 'trace.jsonl'), header);
  for (const event of EVENTS) writer.append(event);
  expect(writer.problem.english).toMatch(/^Cannot write .*Events wait in memory/);
  expect(writer.get(2)).toEqual(EVENTS[1]);
  rmSync(obstacle);
  writer.close();
  expect([readFileSync(writer.path, 'utf8'), writer.problem]).toEqual([CLEAN, undefined]);
  if (process.platform !== 'win32') expect(statSync(writer.path).mode & 0o777).toBe(0o600);
});
