import type { Translatable } from '@mcp-inspect/i18n';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { checkFrontMatter } from './front-matter.ts';

const seeded = { seed: 15, numRuns: 50 };
const run = (text: string, frontmatter: unknown) => checkFrontMatter({ text, entry: JSON.stringify({ frontmatter }) });
const said = (text: string, frontmatter: unknown = {}) =>
  [run(text, frontmatter)]
    .flat()
    .map((each) => ('message' in each && 'path' in each ? each.message : (each as Translatable)).english);

const value = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.integer(),
  fc.boolean(),
  fc.constantFrom('a\n---\nb\n', 'no'),
);
const fields = fc.dictionary(fc.stringMatching(/^[a-z-]{1,8}$/), fc.oneof(value, fc.array(value)), { minKeys: 1 });

test('fields equal themselves, with or without a BOM and CRLF, and any changed field is found', () => {
  const property = fc.property(fields, fc.boolean(), fc.boolean(), (given, hasBom, hasCrlf) => {
    const clean = `---\n${stringify(given)}---\n# Body\n---\nname: other\n`;
    const text = (hasBom ? '\uFEFF' : '') + (hasCrlf ? clean.replaceAll('\n', '\r\n') : clean);
    expect(run(text, given)).toEqual([]);
    for (const key of Object.keys(given)) expect(run(text, { ...given, [key]: null })).toMatchObject([{ path: [key] }]);
  });
  fc.assert(property, seeded);
});

test('no text throws, or passes for fields that it does not have', () => {
  const piece = fc.constantFrom(
    ...'a: ,- ,\n,  ,&x ,*x ,[,],{,},",!!set ,!!binary ,|,? ,<<: ,---,...,#,\t,\r'.split(','),
  );
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    expect(run(`---\n${pieces.join('')}\n---\n`, { name: 'b' })).not.toEqual([]);
  });
  fc.assert(property, { ...seeded, numRuns: 1000 });
});

test('any JSON equals itself, written as YAML or as JSON', () => {
  const key = fc.oneof(fc.string(), fc.constantFrom('__proto__', 'constructor', '<<', '1', 'null', '~', '---'));
  const property = fc.property(fc.dictionary(key, fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 }), (given) => {
    for (const text of [stringify(given), `${JSON.stringify(given)}\n`])
      expect(run(`---\n${text}---\n`, given), text).toEqual([]);
  });
  fc.assert(property, seeded);
});

test('a value with any tag or anchor is compared, or said to be unreadable', () => {
  const tag = fc.constantFrom(...',!!set,!!omap,!!pairs,!!binary,!!timestamp,!!merge,!!int,!x,&x,? ,<<:'.split(','));
  const scalar = fc.constantFrom(
    ...'a,*x,[*x],{a},[a: 1],{[a]: 1},{<<: *x},2026-01-01,.nan,1e999,0x1F,~,<<'.split(','),
  );
  const line = fc.tuple(fc.constantFrom('a:', 'b:', '  c:', '<<:', '!!merge <<:', '-', '*x :'), tag, tag, scalar);
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
    const text = `---\n${lines.map((words) => words.join(' ')).join('\n')}\n---\n`;
    expect(said(text, { a: 'other', b: { c: [1] }, name: 'b' })).toContainEqual(expect.any(String));
  });
  fc.assert(property, { ...seeded, numRuns: 1000 });
});

test.each([
  ['# Title\n', 'does not start with'],
  ['\n---\nname: a\n---\n', 'does not start with'],
  ['---\nname: a\n', 'does not end with'],
  ['---\n---\n', 'has no fields'],
  ['---\r\nname: a\r\nname: b\r\n---', 'Line 3 of SKILL.md is not valid YAML'],
  ['---\nname: a\nglob: *md\n---', 'Line 3 of SKILL.md is not valid YAML'],
  ['---\n!!merge <<: a\n---', 'is not valid YAML: Merge sources must be maps'],
  [`---\na: ${'b'.repeat(100_000)}\n---`, 'more than 100,000 characters'],
])('says why front matter cannot be read: %#', (text, reason) => {
  expect(said(text)).toEqual([expect.stringContaining(reason)]);
});

test('a circular alias ends, and a number is not its text', () => {
  expect(said('---\na: &a [*a]\n---', { a: [[1]] })).toEqual(['`a[0][0]` is […] in SKILL.md, but 1 in the entry.']);
  expect(said('---\nv: 1.10\n---', { v: '1.10' })).toEqual(['`v` is 1.1 in SKILL.md, but "1.10" in the entry.']);
});

test('100,000 characters and 100 aliases are compared', () => {
  const long = 'b'.repeat(100_000 - '---\na: '.length);
  expect(said(`---\na: ${long}\n---`, { a: long })).toEqual([]);
  expect(said(`---\na: ${long}b\n---`)).toEqual([expect.stringContaining('more than 100,000 characters')]);
  const aliases = (count: number) =>
    said(`---\na: &a 1\nb: [${Array(count).fill('*a')}]\n---`, { a: 1, b: Array(count).fill(1) });
  expect(aliases(100)).toEqual([]);
  expect(aliases(101)).toEqual([expect.stringContaining('more than 100 YAML aliases')]);
});
