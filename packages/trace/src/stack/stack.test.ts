import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DONE, script, seeded } from '../../test/script.ts';
import { callOutput } from '../view/output-queries.ts';
import { StackGrouping } from './grouping.ts';
import { findStacks, parseStack } from './parse.ts';
import { firstLineOf, locationOf, mainError, throwingFrame } from './stack.ts';

// Each file is what a real runtime or SDK printed.
const FOLDER = new URL('../../test/stacks/', import.meta.url);
const printed = (name: string) => readFileSync(new URL(name, FOLDER), 'utf8').trimEnd().split('\n');
const SAMPLES = readdirSync(FOLDER).map(printed);

const outline = (lines: string[]) =>
  findStacks(lines).map(({ stack }) => {
    const frame = throwingFrame(mainError(stack));
    return [firstLineOf(mainError(stack)), frame && locationOf(frame), stack.errors.length];
  });

const ZERO = 'ZeroDivisionError: integer division or modulo by zero';
const SHOP = '/home/ada/projects/shop';
const RULES = `${SHOP}/a_rather_long_package_name_for_wrapping/and_another_long_folder_name/pricing_rules.py:2`;
const UNWRAP = 'called `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }';

test.each([
  ['python-chained.txt', 'RuntimeError: The settings are broken.', `${SHOP}/server.py:20`, 3],
  ['python-wrapped.txt', ZERO, RULES, 2],
  ['python-group.txt', "KeyError: 'a'", `${SHOP}/group.py:3`, 3],
  ['python-wrapped-group.txt', "KeyError: 'a'", `${SHOP}/group.py:2`, 3],
  ['rich.txt', ZERO, RULES, 1],
  ['rich-narrow.txt', ZERO, `${SHOP}/logged.py:17`, 1],
  ['rich-chained.txt', 'RuntimeError: The settings are broken. Second line', `${SHOP}/server.py:20`, 2],
  ['rich-group.txt', "KeyError: 'a'", `${SHOP}/group.py:3`, 3],
  ['rich-ascii.txt', "KeyError: 'a'", `${SHOP}/group.py:3`, 3],
  ['node.txt', 'Error: The settings are missing.', `${SHOP}/server.mjs:3`, 2],
  ['go.txt', 'panic: runtime error: integer divide by zero', `${SHOP}/main.go:3`, 1],
  ['java.txt', 'java.lang.NumberFormatException: For input string: "x"', 'Shop.java:2', 2],
  ['rust.txt', UNWRAP, 'main.rs:1', 1],
  ['rust-backtrace.txt', UNWRAP, './main.rs:1', 1],
])('%s is one stack trace, also twice in a row and in colour', (name, ...expected) => {
  const lines = printed(name);
  const record = '[12/30/26 00:00:00] INFO next';
  expect(outline(lines)).toEqual([expected]);
  expect(outline([...lines, record, ...lines])).toEqual([expected, expected]);
  expect(outline(lines.map((line) => `\x1b[31m${line}\x1b[0m`))).toEqual([expected]);
});

test('ordinary output that looks a little like a frame is no stack trace', () => {
  expect(findStacks(['Next run', '  at 10:30:15', 'Needs', '  at least one (1)', 'Error: no key'])).toEqual([]);
});

const folder = fc.string({ unit: fc.constantFrom(...'abZ9_-项目'), minLength: 1, maxLength: 30 });
const path = fc
  .tuple(fc.constantFrom('/', 'C:\\', 'D:\\Program Files (x86)\\'), fc.array(folder, { minLength: 1, maxLength: 6 }))
  .map(([root, names]) => root + names.join(root === '/' ? '/' : '\\'));
const FORMATS: Record<string, (place: string, line: number) => string[]> = {
  py: (file, line) => ['Traceback (most recent call last):', `  File "${file}", line ${line}, in run`, 'KeyError: 1'],
  js: (file, line) => ['TypeError: no', `    at async Shop.run (${file}:${line}:7)`],
  mjs: (file, line) => ['Failed: TypeError: no', `    at file://${encodeURI(file.replace(/^(?=\w:)/, '/'))}:${line}:7`],
  go: (file, line) => ['panic: no', '', 'goroutine 1 [running]:', 'main.run()', `\t${file}:${line} +0x1d`],
  rs: (file, line) => [`thread 'main' panicked at ${file}:${line}:5:`, 'no'],
  cs: (file, line) => ['System.Exception: no', `   at Shop.Run() in ${file}:line ${line}`],
};

test('finds any path and line, on Windows too', () => {
  const property = fc.property(path, fc.integer({ min: 1, max: 99_999 }), (start, line) => {
    for (const [ending, print] of Object.entries(FORMATS))
      expect(outline(print(`${start}.${ending}`, line))[0]?.[1]).toBe(`${start}.${ending}:${line}`);
  });
  fc.assert(property, seeded);
});

test('joins a path that Rich cut at any width', () => {
  const plainPath = fc.stringMatching(/^(\/|C:\\)[a-z_]{1,150}\.py$/);
  const property = fc.property(plainPath, fc.integer({ min: 44, max: 100 }), (file, width) => {
    const pieces = `${file}:120`.match(new RegExp(`.{1,${width}}`, 'g')) ?? [];
    const title = '─ Traceback (most recent call last) '.padEnd(width + 2, '─');
    const inside = [...pieces, 'in run'].map((text) => `│ ${text.padEnd(width)} │`);
    const lines = [`╭${title}╮`, ...inside, `╰${'─'.repeat(width + 2)}╯`, 'KeyError: 1'];
    expect(outline(lines)).toEqual([['KeyError: 1', `${file}:120`, 1]]);
  });
  fc.assert(property, seeded);
});

test('any mix of broken traces is read without an error, and the log keeps every line in order', () => {
  const line = fc.oneof(fc.constantFrom(...SAMPLES.flat()), fc.string());
  const cut = fc.tuple(fc.constantFrom(...SAMPLES), fc.nat(60)).map(([lines, end]) => lines.slice(0, end));
  const property = fc.property(fc.array(fc.oneof(fc.array(line), cut), { maxLength: 5 }), (parts) => {
    const lines = parts.flat();
    const stack = parseStack(lines);
    if (stack) expect(mainError(stack)).toBeDefined();
    const { record, conversation, log } = script();
    const seqs = lines.map((text) => record({ type: 'stderr', text }));
    expect(log().flatMap(({ id }) => [...conversation.rows.entries(id)].map(({ seq }) => seq))).toEqual(seqs);
  });
  fc.assert(property, seeded);
});

test('real traces with characters cut out or put in give stacks that do not overlap, and whole line numbers', () => {
  const noise = fc.constantFrom('', '\x1b[', ...'\n\r ":()│+%项9');
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.nat(30), noise);
  const property = fc.property(fc.constantFrom(...SAMPLES), fc.array(edit), (sample, edits) => {
    let text = sample.join('\n');
    for (const [place, length, piece] of edits) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + piece + text.slice(at + length);
    }
    let lastEnd = 0;
    for (const { start, end, stack } of findStacks(text.split('\n'))) {
      expect(start).toBeGreaterThanOrEqual(lastEnd);
      lastEnd = end;
      expect(mainError(stack)).toBeDefined();
      for (const { line = 0 } of stack.errors.flatMap(({ frames }) => frames)) expect(line).toSatisfy(Number.isInteger);
    }
  });
  fc.assert(property, seeded);
});

test('a trace with CRLF reads like one with LF', () => {
  for (const lines of SAMPLES) expect(findStacks(lines.map((line) => `${line}\r`))).toEqual(findStacks(lines));
});

test('a line that comes later is not part of the trace before it', () => {
  for (const lines of SAMPLES) {
    const grouping = new StackGrouping();
    for (const line of lines) grouping.joins(line, 0);
    expect(grouping.joins('Saved the order.', 50), lines.join('\n')).toBe(false);
  }
});

test('output belongs to the calls that run, or that just ended, and the filter for a tool keeps it', () => {
  const { record, call, server, view, log } = script();
  const print = (text: string) => record({ type: 'stderr', text });
  const outputOf = (seq: number) => callOutput(view, { row: view.conversation.rows.rowOf(seq) });
  const linesOf = (seq: number) => outputOf(seq).items.flatMap(({ lines }) => lines);
  print('starting');
  const first = call(1, { name: 'divide' });
  server({ id: 1, result: DONE });
  for (const line of printed('go.txt').slice(0, -1)) print(line);
  for (let turn = 0; turn < 2; turn++) server({ method: 'notifications/tools/list_changed' });
  print('idle');
  const [second, third] = [call(2), call(3)];
  print('both');
  server({ id: 2, result: DONE });
  const fourth = call(4);
  server({ method: 'notifications/message', params: { level: 'info', data: 'logged' } });

  expect(linesOf(first)).toEqual(printed('go.txt').slice(0, -1));
  expect([second, third, fourth].map(linesOf)).toEqual([['both'], ['both', 'info: logged'], ['info: logged']]);
  expect([first, second].map((seq) => outputOf(seq).isShared)).toEqual([false, true]);
  expect(log('tool:divide').map(({ summary }) => summary.english)).toEqual([
    '',
    'panic: runtime error: integer divide by zero (main.go:3)',
  ]);
});

test('of a flood, a call keeps the start, the end and a stack trace in the middle', () => {
  const { record, call, view } = script();
  call(1);
  const flood = Array.from({ length: 1000 }, (_, index) => `line ${index}`);
  for (const text of [...flood, ...printed('java.txt'), ...flood]) record({ type: 'stderr', text });
  const { items, omitted } = callOutput(view, { row: 1 });
  expect([items.length, omitted, items.findIndex(({ stack }) => stack)]).toEqual([201, 1800, 50]);
  expect([items[0]?.lines, items.at(-1)?.lines]).toEqual([['line 0'], ['line 999']]);
});

test('a stack trace has 2,000 lines, and the rest start another', () => {
  const lines = (count: number) => ['Error: deep', ...Array(count - 1).fill('    at run (/shop/a.js:1:1)')];
  expect(findStacks(lines(2000)).map(({ end }) => end)).toEqual([2000]);
  expect(findStacks(lines(2001)).map(({ end }) => end)).toEqual([2000, 2001]);
});

test('a wrapped path is joined only up to the length of a line', () => {
  const path = Array(1000).fill('python'.repeat(300));
  const lines = ['Traceback (most recent call last):', '  File', `"${'a'.repeat(1799)}`, ...path, '", line 1, in run'];
  expect(findStacks(lines.map((line) => ' '.repeat(24) + line))).toEqual([]);
});

test("an error's message has 40 further lines", () => {
  const start = ['Traceback (most recent call last):', '  File "/shop/a.py", line 1, in run', 'ValueError: many'];
  for (const count of [40, 41]) expect(findStacks([...start, ...Array(count).fill('more')])[0]?.end).toBe(43);
});
