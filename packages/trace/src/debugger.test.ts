import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Debugger, followDebugger, mayBePausedNow, mayPause } from './debugger.ts';
import type { EventFields } from './events.ts';

function start(line: string, env = {}): EventFields {
  const [command = '', ...args] = line.split(' ');
  return { type: 'process-start', command, args, env, cwd: '/' };
}
const stderr = (text: string): EventFields => ({ type: 'stderr', text });
const listening = (address: string) => stderr(`Debugger listening on ws://${address}/0f2c936f`);
const REPLY: EventFields = { type: 'frame', from: 'server', text: '{}' };
const follow = (...events: EventFields[]) =>
  events.reduce<Debugger | undefined>((known, each) => followDebugger(known, { seq: 1, t: 0, ...each }), undefined);

test.each([
  [start('node --inspect-brk s.js'), { runtime: 'node', state: 'guessed', source: 'command', waitsAtStart: true }],
  [start('npx tsx --inspect=4000 s.ts'), { state: 'guessed', waitsAtStart: false }],
  [start('npm start', { NODE_OPTIONS: '--no-warnings --inspect' }), { state: 'guessed', source: 'variable' }],
  [start('python -m debugpy --listen 4000 s.py'), { runtime: 'python', state: 'started', port: 4000 }],
  [start('uv run --with debugpy python -m debugpy --wait-for-client --listen localhost:4000 s.py'), { port: 4000 }],
  [start('C:\\venv\\debugpy.exe --listen 0.0.0.0:4000 s.py'), { state: 'started', port: undefined }],
  [start('python -m debugpy --connect 4000 s.py'), { connectsOut: true }],
  [start('python s.py', { PYTHONBREAKPOINT: 'debugpy.breakpoint' }), { state: 'guessed', source: 'variable' }],
  [stderr('0.00s - Debugger warning: It seems that frozen modules are being used'), { state: 'guessed' }],
])('notices %j', (event, expected) => {
  expect(follow(event)).toMatchObject(expected);
});

test.each([
  start('node s.js --inspect'),
  start('node --inspect-port=4000 s.js'),
  start('uv run --with debugpy s.py'),
  start('python s.py', { BUNDLED_DEBUGPY_PATH: '/debugpy' }),
  stderr('log: Debugger attached.'),
])('sees no debugger in %j', (event) => {
  expect(follow(event)).toBeUndefined();
});

test("follows Node's debugger until its process ends", () => {
  const events = [start('node --inspect-brk s.js'), listening('127.0.0.1:4000'), stderr('Debugger attached.'), REPLY];
  expect(follow(...events)).toMatchObject({ state: 'attached', port: 4000, waitsAtStart: false });
  expect(follow(...events, stderr('Debugger ending on ws://127.0.0.1:4000/0f'))?.state).toBe('detached');
  expect(follow(...events, stderr('Waiting for the debugger to disconnect...'))?.state).toBe('ended');
  expect(follow(...events, { type: 'process-exit', code: 0, signal: null })).toBeUndefined();
  expect(follow(...events, start('node s.js'))).toBeUndefined();
});

test('a guess that Node never confirms, or a port that is taken, excuses no silence', () => {
  expect(mayPause(follow(start('server --inspect')))).toBe(true);
  expect(mayPause(follow(start('server --inspect'), REPLY))).toBe(false);
  expect(mayPause(follow(stderr('Starting inspector on 127.0.0.1:4000 failed: address already in use')))).toBe(false);
});

test("Node's silence is a pause only before its start, or while a debugger is attached", () => {
  const [listens, attached] = [listening('127.0.0.1:4000'), stderr('Debugger attached.')];
  const isPaused = (...events: EventFields[]) => mayBePausedNow(follow(start('npm run debug'), listens, ...events));
  expect([isPaused(), isPaused(REPLY), isPaused(REPLY, attached)]).toEqual([true, false, true]);
  expect(isPaused(attached, REPLY, stderr('Debugger ending on ws://127.0.0.1:4000/0f'))).toBe(false);
  for (const ofChild of [
    listening('127.0.0.1:4001'),
    stderr('Starting inspector on 127.0.0.1:4000 failed: address already in use'),
    stderr('Waiting for the debugger to disconnect...'),
  ])
    expect(follow(listens, attached, REPLY, ofChild, REPLY)).toMatchObject({ state: 'attached', port: 4000 });
});

test('takes a port only from a whole loopback address', () => {
  expect(follow(listening('localhost:4000'))?.port).toBe(4000);
  for (const address of ['127.0.0.1.example.com:4000', 'localhost:4000@example.com', '0.0.0.0:4000', 'localhost:70000'])
    expect(follow(listening(address))).toMatchObject({ state: 'listening', port: undefined });
  const hasNoPort = (host: string) => follow(listening(`${host}:4000`))?.port === undefined;
  fc.assert(fc.property(fc.domain(), hasNoPort), { seed: 1 });
});
