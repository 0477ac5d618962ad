import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DONE, script, seeded } from '../../test/script.ts';
import { handshake } from '../view/connection-queries.ts';
import { rowPosition, rows } from '../view/log-queries.ts';
import { readCallOutput } from '../view/output-queries.ts';
import { levelOfLine } from './levels.ts';

const BOX = ['╭──────────────╮', '│  ▄▀▀ ▄▀█     │', '│  FastMCP 3.1 │', '│  Error: none │', '╰──────────────╯'];

function printing() {
  const session = script();
  const print = (...lines: string[]) => lines.map((text) => session.record({ type: 'stderr', text }));
  const notify = (level: string) => session.server({ method: 'notifications/message', params: { level, data: 'x' } });
  return { ...session, print, notify };
}

test.each([
  ['warning', 'WARNING:root:disk is low'],
  ['error', '2026-03-01 10:00:00,123 - shop.db - ERROR - no INFO'],
  ['warning', '2026-03-01 10:00:00,123 shop.db WARNING disk is low'],
  ['info', 'shop.db - INFO - an ERROR was expected'],
  ['info', '2026-03-01 10:00:00,123 [INFO] shop: an ERROR was expected'],
  ['info', '[03/01/26 10:00:00] INFO     Starting MCP server      server.py:12'],
  ['error', '                    ERROR    The tool failed          logged.py:19'],
  ['debug', '2026-03-01 10:00:00.123 | DEBUG    | __main__:main:3 - hello'],
  ['info', '\x1b[32mINFO\x1b[0m:     Started server process [\x1b[36m12\x1b[0m]'],
  ['warning', '{"level":40,"time":1772359200000,"msg":"error"}'],
  ['error', '{"data":{"level":"info"},"level":"ERROR"}'],
  ['error', '{"text":"x","record":{"level":{"name":"CRITICAL","no":50}}}'],
  ['info', '[10:00:00.123] INFO (12): pino-pretty'],
  ['warning', 'time=2026-03-01T10:00:00.000Z level=WARN msg="slow"'],
  ['error', '2026/03/01 10:00:00 ERROR failed id=1'],
  ['debug', '10:00:00.123 [main] DEBUG io.shop.Server -- started'],
  ['warning', '2026-03-01T10:00:00.123+08:00  WARN 12 --- [main] i.s.App : slow'],
  ['error', 'SEVERE: failed'],
  ['info', '\x1b[2m2026-03-01T10:00:00.123456Z\x1b[0m \x1b[32m INFO\x1b[0m \x1b[2mshop\x1b[0m: ready'],
  ['warning', '[2026-03-01T10:00:00Z WARN  shop] slow'],
  ['debug', '2026-03-01 10:00:00 [debug    ] structlog'],
  [undefined, '2026/03/01 10:00:00 listening on :8080'],
  [undefined, 'Found no ERROR in the file'],
  [undefined, 'info about the server'],
  [undefined, 'ERROR_LIMIT=3'],
  [undefined, 'Set level=debug for more'],
  [undefined, '{"player":{"level":50}}'],
])('the level is %s in %j', (level, line) => expect(levelOfLine(line)).toBe(level));

test('a level filter says how many rows have no level, and a negated one keeps them', () => {
  const { print, notify, call, view, log } = printing();
  call(1);
  print('INFO: a', 'plain', 'ERROR: b');
  notify('critical');
  const ids = (filter: string) => log(filter).map(({ id }) => id);
  expect(['level:error', 'level:fatal,none', '-level:debug,info'].map(ids)).toEqual([
    [4, 5],
    [3, 4, 5],
    [1, 3, 4, 5],
  ]);
  const noLevel = (filter: string) => rows(view, { filter, start: 0, count: 0 }).noLevel;
  expect(noLevel('Level：err from:server')).toEqual({ count: 1, filter: 'level:err,none from:server' });
  expect(['level:error kind:notification', '-level:info', '"level:x"'].map(noLevel)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('a box is one row with its words, and search finds each line', () => {
  const { print, call, log, view } = printing();
  print(...BOX.slice(0, 2));
  call(1);
  print(...BOX.slice(2), '│ after', '+-----+', '| old |', '+-----+');
  expect(log('kind:stderr').map(({ fold, entryCount, summary }) => [fold, entryCount, summary.english])).toEqual([
    ['banner', 5, 'FastMCP 3.1 · Error: none'],
    [undefined, 1, '│ after'],
    ['banner', 3, 'old'],
  ]);
  expect(log('▄▀█')).toHaveLength(1);
  expect(handshake(view).steps.map(({ row }) => row.kind)).toEqual(['request']);
});

test('repeats fold, but not across a row or the end of a call', () => {
  const { print, notify, call, server, record, conversation, view, outline } = printing();
  call(1);
  print(...Array(60).fill('tick'));
  server({ id: 1, result: DONE });
  const late = { seq: conversation.lastSeq + 1, t: 9000, type: 'stderr', text: 'tick' } as const;
  view.store.append(late);
  conversation.add(late);
  for (const level of ['info', 'info', 'error']) notify(level);
  for (const type of ['stdout', 'stdout', 'stderr'] as const) record({ type, text: 'tick' });
  expect(outline()).toEqual([
    'tools/call ok 2',
    'stderr - 60',
    'stderr - 1',
    'notifications/message - 2',
    'notifications/message - 1',
    'stdout invalid 2',
    'stderr - 1',
  ]);
  const { items, omitted } = readCallOutput(view, 1);
  expect([items[0]?.lines.length, omitted]).toEqual([50, 10]);
});

test('folding loses no line, and a repeat holds only one text', () => {
  const line = fc.constantFrom(...BOX, 'a', 'a', '', '+-----+', 'Error: x', '    at f (/a.js:1:2)');
  fc.assert(
    fc.property(fc.array(line, { maxLength: 40, size: 'max' }), (lines) => {
      const { print, log, view, conversation } = printing();
      print(...lines);
      const textsOf = (id: number) => [...conversation.rows.entries(id)].map((ref) => view.entries.load(ref).text);
      expect(log().flatMap(({ id }) => textsOf(id))).toEqual(lines);
      for (const { id, fold } of log()) if (fold === 'repeat') expect(new Set(textsOf(id)).size).toBe(1);
    }),
    seeded,
  );
});

test('clearing keeps a pending call, also after its reply, and a row that grows', () => {
  const { print, call, client, server, view } = printing();
  client({ id: 9, method: 'subscriptions/listen', params: {} });
  call(1);
  const [, cleared] = print('old', 'tick');
  const shown = (filter = '') => rows(view, { filter, cleared, start: 0, count: 9 });
  expect(shown()).toMatchObject({ rows: [{ id: 2 }], total: 1, cleared: 3 });
  print('tick', 'new');
  server({ id: 1, result: DONE });
  expect(shown()).toMatchObject({ rows: [{ id: 2, status: 'ok' }, { id: 4 }, { id: 5 }], cleared: 2 });
  expect(shown('old')).toMatchObject({ matching: 0, total: 3, cleared: 2 });
  expect([3, 5].map((row) => rowPosition(view, { filter: '', cleared, row }))).toEqual([-1, 2]);
});
