import { Recorder, readBridgeMessage } from '@mcp-inspect/trace';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ViewRecorder } from './view-recorder.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function start() {
  const [recorder, events] = [new Recorder(), []];
  recorder.listen((event) => event.kind !== 'dropped' && events.push(event));
  const view = new ViewRecorder(recorder, 1, 'ui://a');
  const log = (count: number, text = 'line') => {
    for (let at = 0; at < count; at++) view.scriptReport({ kind: 'console', text });
  };
  const post = (length: number) => {
    const text = `${'{"jsonrpc":"2.0","method":"a","params":{"b":"'.padEnd(length - 3, 'x')}"}}`;
    view.message({ from: 'view', text }, readBridgeMessage(text));
  };
  return { events, log, post };
}

test('300 events are recorded at once, then 30 a second, and 10,000 in all', () => {
  const { events, log } = start();
  log(301);
  expect(events).toHaveLength(300);
  vi.advanceTimersByTime(1000);
  log(31);
  expect(events).toHaveLength(330);
  for (let round = 0; round < 40; round++) {
    vi.advanceTimersByTime(10_000);
    log(300);
  }
  expect(events).toHaveLength(10_000);
});

test('a console line has 10,000 characters, and a message 2,000,000', () => {
  const { events, log, post } = start();
  for (const length of [10_000, 10_001]) log(1, 'x'.repeat(length));
  for (const length of [2_000_000, 2_000_001]) post(length);
  expect(events.map(({ text }) => text.at(-1))).toEqual(['x', '…', '}', '}']);
  expect(events.slice(2).map(({ length }) => length)).toEqual([undefined, 2_000_001]);
});

test('30,000,000 characters of messages are recorded', () => {
  const { events, post } = start();
  for (let count = 0; count < 16; count++) post(2_000_000);
  expect(events).toHaveLength(15);
});
