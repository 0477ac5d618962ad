import { Recorder } from '@mcp-inspect/trace';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ServerOutput } from './server-output.ts';

const FRAGMENTS = [
  ...['{"jsonrpc":"2.0","id":1,"result":{"a":"中文"}}', '{"jsonrpc":"2.0","method":"notifications/x"}', '{"jsonrpc":'],
  ...['\n', '\r\n', '\r', '{', '}', '[', ']', '"', '\\', ' ', '\ufeff', '\u2028', '\0', 'null', 'Starting…'],
].map((text) => Buffer.from(text));
const stream = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...FRAGMENTS), weight: 6 }, fc.uint8Array({ maxLength: 4 })), {
    maxLength: 40,
    size: 'max',
  })
  .map((parts) => Buffer.concat(parts));

function read(push: 'pushStdout' | 'pushStderr', bytes: Buffer, cuts: number[]) {
  const parts = [];
  const recorder = new Recorder();
  recorder.listen(({ type, text, base64, eol }) => parts.push({ type, text, base64, eol }));
  const output = new ServerOutput(recorder, {
    frame: ({ content }) => parts.push({ type: 'frame', ...content }),
    lost: (failure) => expect.unreachable(failure.message),
  });
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  for (const [index, end] of ends.entries()) output[push](bytes.subarray(ends[index - 1] ?? 0, end));
  output.end();
  return parts;
}

test.each(['pushStdout', 'pushStderr'] as const)('%s records every byte, the same in any chunks', (push) => {
  const property = fc.property(stream, fc.array(fc.nat()), (bytes, cuts) => {
    const parts = read(push, bytes, cuts);
    expect(parts).toEqual(read(push, bytes, []));
    const recorded = parts.flatMap(({ text, base64, eol = '\n' }) => [
      base64 ? Buffer.from(base64, 'base64') : Buffer.from(text),
      Buffer.from(eol),
    ]);
    expect(Buffer.concat(recorded).toString('latin1')).toBe(bytes.toString('latin1'));
  });
  fc.assert(property, { seed: 20261225, numRuns: 500 });
});

test('lines of stderr that are read together have one time, also on a busy machine', () => {
  let now = 0;
  const recorder = new Recorder(() => (now += 50));
  const times: number[] = [];
  recorder.listen(({ t }) => times.push(t));
  const output = new ServerOutput(recorder, { frame() {}, lost() {} });
  for (const chunk of ['ValidationError: 1 error\nage\n', 'Saved.\n']) output.pushStderr(Buffer.from(chunk));
  output.end();
  expect(times.map((t) => Math.round(t - (times[0] ?? 0)))).toEqual([0, 0, 50]);
});
