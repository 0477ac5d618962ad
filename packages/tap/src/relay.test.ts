import { PassThrough, Writable } from 'node:stream';
import { setImmediate as turn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventEnds, lineEnds } from './boundaries.ts';
import { Relay } from './relay.ts';
import { StdioRelays } from './stdio/stdio-relays.ts';
import { TapSession } from './tap-session.ts';

const PIECES = [
  '\n',
  '\r\n',
  '\r',
  '{"jsonrpc":"2.0","id":1,"method":"a"}\n',
  '{"jsonrpc":"2.0","id":1,"result":{}}',
  '中',
];
const piece = fc.oneof(fc.uint8Array({ maxLength: 12 }), fc.constantFrom(...PIECES)).map((each) => Buffer.from(each));
const chunks = fc
  .tuple(fc.array(piece, { maxLength: 25 }), fc.array(fc.nat(300), { maxLength: 15 }))
  .map(([pieces, cuts]) => {
    const bytes = Buffer.concat(pieces);
    const at = [0, ...cuts.sort((a, b) => a - b), bytes.length];
    return at.slice(1).map((end, index) => bytes.subarray(at[index], end));
  });

/** Takes one write per turn of the event loop. */
function slowSink() {
  const written = [];
  const write = (chunk, _, done) => setImmediate(done, void written.push(chunk));
  const sink = new Writable({ highWaterMark: 4, write });
  const bytes = () => new Promise((done) => sink.end(() => done(Buffer.concat(written))));
  return Object.assign(sink, { bytes });
}

const recordedBytes = (events) =>
  Buffer.concat(
    events.flatMap(({ text, base64, eol = '\n' }) => [
      base64 ? Buffer.from(base64, 'base64') : Buffer.from(text),
      Buffer.from(eol),
    ]),
  );

test('any bytes in any chunks pass unchanged and are all recorded, while breakpoints come and go', async () => {
  const property = fc.asyncProperty(chunks, fc.array(fc.boolean(), { minLength: 1 }), async (sent, armed) => {
    const events = [];
    const tapSession = new TapSession((event) => events.push(event));
    const host = { stdin: new PassThrough(), stdout: slowSink(), stderr: slowSink() };
    const server = { stdin: slowSink(), stdout: new PassThrough(), stderr: new PassThrough() };
    const relays = new StdioRelays(tapSession, host, server);
    const sources = [host.stdin, server.stdout, server.stderr];
    const ended = sources.map((source) => new Promise((done) => source.on('end', done)));
    for (const [index, chunk] of sent.entries()) {
      tapSession.breakpoints.set(armed[index % armed.length] ? ['method:never'] : []);
      for (const source of sources) source.write(chunk);
      await turn();
    }
    for (const source of sources) source.end();
    await Promise.all([...ended, relays.from.client.finished, relays.from.server.finished]);
    tapSession.flush();
    relays.recording.end();

    const whole = Buffer.concat(sent);
    for (const sink of [server.stdin, host.stdout, host.stderr]) expect(await sink.bytes()).toEqual(whole);
    expect(recordedBytes(events.filter(({ from }) => from === 'client'))).toEqual(whole);
    expect(recordedBytes(events.filter(({ from, type }) => from === 'server' || type === 'stdout'))).toEqual(whole);
    expect(recordedBytes(events.filter(({ type }) => type === 'stderr'))).toEqual(whole);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test('events end at the same bytes however the stream is cut', () => {
  fc.assert(
    fc.property(chunks, (sent) => {
      const findEnds = eventEnds();
      let offset = 0;
      const ends = sent.flatMap((chunk) => {
        offset += chunk.length;
        return findEnds(chunk).map((end) => end + offset - chunk.length);
      });
      expect(ends).toEqual(eventEnds()(Buffer.concat(sent)));
    }),
    { seed: 7 },
  );
});

const passAll = { findEnds: lineEnds, shouldBuffer: () => false, take: () => undefined, passed() {} };

test('a reader that stalls stops the writer', async () => {
  const [source, sink] = [new PassThrough(), new PassThrough()];
  new Relay(source, sink, passAll);
  for (let count = 0; count < 100; count++) source.write(Buffer.alloc(100_000));
  await turn();
  expect(sink.writableLength + sink.readableLength).toBeLessThan(500_000);
  expect(source.writableNeedDrain).toBe(true);
});

test('a released frame never lands inside a line that has begun to pass', async () => {
  const [source, sink] = [new PassThrough(), slowSink()];
  const relay = new Relay(source, sink, passAll);
  source.write('half');
  await turn();
  relay.insert(Buffer.from('ours\n'));
  source.end(' a line\nnext\n');
  await relay.finished;
  expect(String(await sink.bytes())).toBe('half a line\nours\nnext\n');
});
