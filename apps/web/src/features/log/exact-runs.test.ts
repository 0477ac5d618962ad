import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byteRuns, oneLine, type Run, textRuns } from './exact-runs.ts';

const drawn = (runs: Run[]) => runs.map(({ text, replaces }) => (replaces ? `<${text}>` : text)).join('');

test.each([
  ['中文 é 😀', '中文 é 😀'],
  ['\ufeff{"a":\u00a01}', '<U+FEFF>{"a":<U+00A0>1}'],
  ['\x1b[31mred\r\nnext', '<ESC>[31mred<\\r \\n>\nnext'],
  ['a\u200b\u202e\u{e0041}\ud800b', 'a<U+200B U+202E U+E0041 U+D800>b'],
])('%j shows all that it holds', (text, shown) => {
  expect(drawn(textRuns(text))).toBe(shown);
});

test('GBK between UTF-8 is shown in hex', () => {
  const bytes = Buffer.concat([Buffer.from('"好'), Buffer.from('d6d0cec4', 'hex'), Buffer.from('"')]);
  expect(drawn(byteRuns(bytes.toString('base64')))).toBe('"好<D6 D0 CE C4>"');
});

test('bytes are shown in hex exactly when they are not UTF-8', () => {
  const byte = fc.constantFrom(
    0x41,
    0x80,
    0x8f,
    0x90,
    0x9f,
    0xa0,
    0xbf,
    0xc1,
    0xc2,
    0xe0,
    0xed,
    0xef,
    0xf0,
    0xf4,
    0xf5,
  );
  const property = fc.property(fc.array(byte, { maxLength: 4 }), (values) => {
    const bytes = Buffer.from(values);
    const hasHex = byteRuns(bytes.toString('base64')).some((run) => run.replaces === 'bytes');
    expect(hasHex).toBe(!Buffer.from(bytes.toString()).equals(bytes));
  });
  fc.assert(property, { seed: 20261225, numRuns: 3000 });
});

test('a summary is one readable line', () => {
  expect(oneLine('\x1b[32mINFO\x1b[0m\n\\u4e2d C:\\\\u1234 \u202e')).toBe('INFO 中 C:\\\\u1234 �');
});
