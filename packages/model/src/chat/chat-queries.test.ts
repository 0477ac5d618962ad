import { readFileSync } from 'node:fs';
import { Conversation, MemoryStore, parseEvent, TraceView } from '@mcp-inspect/trace';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chatQueries } from './chat-queries.ts';

const fixture = new URL('../../fixtures/chat-version-1.jsonl', import.meta.url);
const LINES = readFileSync(fixture, 'utf8').trim().split('\n').slice(1);
const [FIRST, SECOND] = [19, 44];

function viewOf(lines: string[], afterEach?: (view: TraceView) => void): TraceView {
  const store = new MemoryStore();
  const view = new TraceView(new Conversation(), store);
  for (const event of lines.flatMap((line) => parseEvent(line) ?? [])) {
    store.append(event);
    view.conversation.add(event);
    afterEach?.(view);
  }
  return view;
}

test('a stored chat opens', () => {
  const view = viewOf(LINES);
  expect(chatQueries.chats(view)).toEqual([{ id: FIRST, title: 'Where is order 7?', turnCount: 2, state: 'answered' }]);
  expect(chatQueries.chat(view, { id: SECOND })?.turns.map(({ parent }) => parent)).toEqual([undefined, undefined]);
  expect(chatQueries.chatTurn(view, { turn: FIRST })).toMatchObject({
    attachments: [{ id: 'shop://terms', given: { preview: 'No refunds.' } }],
    usage: { input: 40, output: 10 },
    steps: [
      {
        calls: [
          { check: { fit: 'violates' }, edited: { arguments: '{"id":7}' }, result: { status: 'ok' } },
          { tool: { tool: 'count' }, decision: { by: 'allowed' } },
          { arguments: '{', check: { fit: 'unknown-tool' }, result: { isError: true } },
        ],
      },
      { text: 'It has shipped.' },
    ],
  });
});

test('a view that follows the events is the one read afresh, and its version changes with it', () => {
  const byVersion = new Map<number | undefined, unknown>();
  viewOf(LINES, (view) => {
    const turn = chatQueries.chatTurn(view, { turn: FIRST });
    expect(turn).toEqual(chatQueries.chatTurn(viewOf(LINES.slice(0, view.conversation.lastSeq)), { turn: FIRST }));
    if (!byVersion.has(turn?.version)) byVersion.set(turn?.version, structuredClone(turn));
    expect(turn).toEqual(byVersion.get(turn?.version));
  });
  expect(byVersion.size).toBeGreaterThan(15);
});

const pathsIn = (value: unknown): string[][] =>
  typeof value === 'object' && value
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
    : [];

test('any damage to its events leaves a chat readable, with no cycle', () => {
  const places = LINES.flatMap((line, at) =>
    line.includes('"type":"chat"')
      ? [...pathsIn(JSON.parse(line)).slice(3), ['parent']].map((path) => ({ at, path }))
      : [],
  );
  const value = fc.oneof(fc.constantFrom(undefined, null, FIRST, SECOND, [null], 'ask'), fc.jsonValue({ maxDepth: 1 }));
  const property = fc.property(fc.constantFrom(...places), value, ({ at, path }, damage) => {
    const event = JSON.parse(LINES[at] ?? '');
    path.slice(0, -1).reduce((part, key) => part[key], event)[path.at(-1) ?? ''] = damage;
    const view = viewOf(LINES.with(at, JSON.stringify(event)));
    for (let id = 0; id <= LINES.length; id++)
      for (const query of Object.values(chatQueries)) query(view, { id, turn: id, row: id });
    for (const { id, parent = 0 } of chatQueries.chat(view, { id: FIRST })?.turns ?? [])
      expect(parent).toBeLessThan(id);
  });
  fc.assert(property, { seed: 20261229, numRuns: 150 });
});
