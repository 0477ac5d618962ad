import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../test/script.ts';
import { LineSplitter, LineTooLongError } from './line-splitter.ts';

test('the lines are the same however the bytes are cut into chunks', () => {
  const chunk = fc.array(fc.oneof(fc.constantFrom(0x0a, 0x0d), fc.nat(255))).map((bytes) => Buffer.from(bytes));
  const property = fc.property(fc.array(chunk), (chunks) => {
    const lines: Buffer[] = [];
    const splitter = new LineSplitter((line) => lines.push(line), 1000);
    for (const each of chunks) splitter.push(each);
    lines.push(splitter.takeRest());
    expect(lines.map((line) => line.toString('latin1'))).toEqual(Buffer.concat(chunks).toString('latin1').split('\n'));
  });
  fc.assert(property, seeded);
});

test('an endless line is refused at the limit, and its start can still be had', () => {
  const splitter = new LineSplitter(() => {}, 8);
  splitter.push(Buffer.from('whole\n12345678'));
  expect(() => splitter.push(Buffer.from('9'))).toThrow(LineTooLongError);
  expect(splitter.takeRest(4).toString()).toBe('1234');
});
