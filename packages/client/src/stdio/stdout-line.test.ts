import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toContent } from '../transport.ts';
import { splitStdoutLine } from './stdout-line.ts';

const SEEDED = { seed: 20_260_728, numRuns: 300 };
const REPLY = '{"jsonrpc":"2.0","id":1,"result":{"text":"}{\\""}}';

const bytesOf = ({ content }) => (content.base64 ? Buffer.from(content.base64, 'base64') : Buffer.from(content.text));
const split = (line) => splitStdoutLine({ text: line }).map(({ isFrame, content }) => [isFrame, content.text]);

test('frames are cut out of the output that ran into them', () => {
  expect(split(`working…${REPLY}${REPLY} done`)).toEqual([
    [false, 'working…'],
    [true, REPLY],
    [true, REPLY],
    [false, ' done'],
  ]);
});

test.each(['42', '{"level":"info"}', 'Received: {"jsonrpc":"2.0","id":1,"method":"tools/list"}'])(
  '%s is no frame',
  (line) => expect(split(line)).toEqual([[false, line]]),
);

test('a frame that is cut short is still a frame', () => {
  expect(split(REPLY.slice(0, -1))).toEqual([[true, REPLY.slice(0, -1)]]);
});

test('the parts of any line add up to its bytes', () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 6 }),
    fc.constantFrom(REPLY, '{"id":', '"', '}', '\\', '中', '\uFEFF'),
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
      const line = Buffer.concat(pieces.map((each) => Buffer.from(each)));
      expect(Buffer.concat(splitStdoutLine(toContent(line)).map(bytesOf)).toString('hex')).toBe(line.toString('hex'));
    }),
    SEEDED,
  );
});

test('a reply is found after any bytes that open no object', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (noise) => {
      const line = Buffer.concat([Buffer.from('>'), noise.filter((byte) => byte !== 0x7b), Buffer.from(REPLY)]);
      expect(splitStdoutLine(toContent(line)).at(-1)).toMatchObject({ isFrame: true, content: { text: REPLY } });
    }),
    SEEDED,
  );
});
