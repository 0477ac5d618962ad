import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { addCall, EMPTY_FILE, removeCall, replaceCall } from './edit.ts';
import { CallsFileError, parseCallsFile } from './file.ts';
import { withoutIndent } from './margin.ts';
import { changeCallsFile } from './node/calls-file.ts';

const fixture = readFileSync(new URL('../fixtures/calls-v1.json', import.meta.url), 'utf8');
const call = (name) => `{\n  "name": ${JSON.stringify(name)},\n  "method": "ping"\n}`;
const withCalls = (...calls) => `{"version":1,"calls":[\n${calls.join(',\n')}]}`;
const content = (text) => parseCallsFile(text).calls.map(({ source, ...rest }) => rest);

test('a byte order mark, other line endings and trailing commas read like the clean file', () => {
  expect(content(fixture)[1]).toMatchObject({ name: 'completes it', line: 17, capture: [] });
  const variants = [`\uFEFF${fixture}`, fixture.replaceAll('\n', '\r\n'), fixture.replace('list" }', 'list", },')];
  for (const variant of variants) expect(content(variant)).toEqual(content(fixture));
});

test.each([
  [
    withCalls('{"name":"a","method":"m","expect":{"contain":"x"}}'),
    ':2:46: calls[0].expect.contain: This key is unknown. Use one of isError,',
  ],
  [withCalls('{"name":"a"}'), ':2:1: calls[0].method: This field is required.'],
  [withCalls(call('a'), call('a')), ':7:11: calls[1].name: An earlier call has this name.'],
  [withCalls('{"name":"a","method":"m","expect":{},"expect":{}}'), 'calls[0].expect: This key is given twice.'],
  [withCalls('{"name":"a","method":"m","capture":{"id":"id"}}'), 'calls[0].capture.id: Must match'],
  [withCalls('{"name":"a","method":"m","capture":{"a b":"/id"}}'), 'A name may have only letters'],
  [withCalls('{"name":"a","method":"m","expect":{"error":{},"isError":true}}'), 'An error has no result'],
  [withCalls('{"name":"a","method":"m","expect":{"refused":true,"error":{}}}'), 'Remove "refused"'],
  ['{"version":3,"suites":[]}', 'has format version 3'],
  ['['.repeat(100_000), 'nests deeper than 256 levels'],
])('names the mistake: %#', (text, message) => {
  expect(() => parseCallsFile(text)).toThrow(message);
});

test('an edit changes nothing but its call', () => {
  const head = '\uFEFF{\r\n\t"version": 1,\r\n\t"calls": [\r\n\t\t// why\r\n';
  const first = '\t\t{ "name": "a", "method": "m", "params": { "n": 1.0 /* exact */ } }';
  const before = `${head}${first} // last\r\n\t]\r\n}`;
  const added = addCall(before, call('b'));
  expect(added).toBe(
    `${head}${first}, // last\r\n\t\t{\r\n\t\t  "name": "b",\r\n\t\t  "method": "ping"\r\n\t\t}\r\n\t]\r\n}`,
  );
  const { source } = parseCallsFile(added).calls[1];
  expect(withoutIndent(source)).toBe(call('b'));
  expect(replaceCall(added, source, call('c'))).toBe(added.replace('"b"', '"c"'));
  expect(removeCall(added, source)).toBe(before);
  expect(() => removeCall(added.replace('ping', 'pong'), source)).toThrow('has changed in the file');
  expect(() => addCall(added, `// would be lost\n${call('d')}`)).toThrow('comments inside its braces');
  expect(() => addCall(added, call('a'))).toThrow('is saved already');
  expect(() => addCall(added, '{\n"name": "x",\n"method": 1}')).toThrow('Line 3: method: Must be of type string.');
});

test.each([
  ['"params":{"a":"$${cwd}"}', 1],
  ['"params":{"a":"${cwd}"}', 2],
  ['"params":{"a":"${cwd}"},"capture":{"cwd":"/a"}', 1],
  ['"answers":["accept"]', 2],
  ['"expect":{"refused":true}', 2],
])('a call with %s makes the file version %i', (members, version) => {
  const typed = `{"name":"new","method":"m",${members}}`;
  expect(addCall(fixture, typed)).toContain(`"version": ${version},`);
  expect(replaceCall(fixture, parseCallsFile(fixture).calls[4].source, typed)).toContain(`"version": ${version},`);
});

test('any edits of any layout keep every comment and the other calls', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n  ', ' /* note, ] */ ', ' // note, ]\n');
  const layout = fc.record({ gaps: fc.array(fc.tuple(gap, gap), { maxLength: 3 }), end: gap, trailing: fc.boolean() });
  const property = fc.property(layout, fc.array(fc.option(fc.nat()), { maxLength: 6 }), (shape, steps) => {
    const names = shape.gaps.map((_, at) => `old ${at}`);
    const items = shape.gaps.map(([left, right], at) => left + call(names[at]) + right).join(',');
    let text = `{"version":1,"calls":[${items}${items && shape.trailing ? ',' : ''}${shape.end}]}`;
    const comments = text.split('note').length;
    for (const [at, step] of steps.entries()) {
      if (step === null || names.length === 0) text = addCall(text, call(names[names.push(`new ${at}`) - 1]));
      else {
        text = removeCall(text, parseCallsFile(text).calls[step % names.length].source);
        names.splice(step % names.length, 1);
      }
      expect(content(text).map(({ name }) => name)).toEqual(names);
      expect(text.split('note').length).toBe(comments);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('any damage gives calls or a message', () => {
  const property = fc.property(fc.nat(fixture.length), fc.nat(9), fc.string({ maxLength: 2 }), (at, cut, put) => {
    try {
      expect(parseCallsFile(fixture.slice(0, at) + put + fixture.slice(at + cut)).calls.length).toBeGreaterThan(3);
    } catch (error) {
      expect(error).toBeInstanceOf(CallsFileError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a file that cannot be understood is never overwritten', () => {
  const folder = mkdtempSync(join(tmpdir(), 'calls-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'mcp-inspect.json');
  const save = () => changeCallsFile(path, (text) => addCall(text, call('a')));
  save();
  expect(readFileSync(path, 'utf8')).toBe(EMPTY_FILE.replace('[]', `[\n${call('a').replace(/^/gm, '    ')}\n  ]`));
  for (const bytes of ['{"version":1,"calls":[', '{"version":3}', Buffer.from(`\uFEFF${fixture}`, 'utf16le')]) {
    writeFileSync(path, bytes);
    expect(save).toThrow(CallsFileError);
    expect(readFileSync(path)).toEqual(Buffer.from(bytes));
  }
});
