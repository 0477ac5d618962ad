import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutToWidth, padToWidth, widthOf, wrap } from '../output/width.ts';
import { systemLanguage } from './choose.ts';
import { takeLanguageFlag } from './flag.ts';

test.each([
  [{}, 'en'],
  [{ LANG: 'zh_CN.UTF-8' }, 'zh-CN'],
  [{ LANG: 'zh_CN.utf8', LC_ALL: '' }, 'zh-CN'],
  [{ LANG: 'zh_CN.GB18030' }, 'en'],
  [{ LANG: 'zh_TW.UTF-8' }, 'en'],
  [{ LANG: 'zh_CN.UTF-8', LC_MESSAGES: 'en_US.UTF-8' }, 'en'],
  [{ LC_MESSAGES: 'en_US.UTF-8', LC_ALL: 'zh_CN.UTF-8' }, 'zh-CN'],
  [{ LANG: 'en_US.UTF-8', LANGUAGE: 'fr:zh_CN:en' }, 'zh-CN'],
  [{ LC_ALL: 'C', LANGUAGE: 'zh_CN' }, 'en'],
])('the system’s language with %j is %s', (variables, language) => {
  expect(systemLanguage(variables, 'linux')).toBe(language);
});

test.each([
  ['--lang zh list', 'list'],
  ['call x a=1 --lang=zh -- node s.js --lang fr', 'call x a=1 -- node s.js --lang fr'],
  ['list -- http://localhost/mcp --lang zh', 'list -- http://localhost/mcp'],
  ['-e A=b --no-open --lang zh node s.js --lang fr', '-e A=b --no-open node s.js --lang fr'],
  ['--lang zh --watch node --lang fr', '--watch node --lang fr'],
  ['--lang zh npx bridge http://localhost/mcp --lang fr', 'npx bridge http://localhost/mcp --lang fr'],
  ['http://localhost/mcp --lang zh', 'http://localhost/mcp'],
])('only our own --lang is taken from: %s', (line, rest) => {
  expect(takeLanguageFlag(line.split(' '))).toEqual({ flag: 'zh', rest: rest.split(' ') });
});

test('a Chinese character or an emoji takes two columns, and an accent none', () => {
  expect(['abc', '中文，', 'e\u0301', '👩‍👩‍👧', '❤️'].map(widthOf)).toEqual([3, 6, 1, 2, 2]);
  expect([padToWidth('中a', 5), cutToWidth('中文字', 5), cutToWidth('a👩‍👩‍👧', 2)]).toEqual(['中a  ', '中文', 'a']);
});

test('wrapping keeps every character, stays within the width, and starts no line with punctuation', () => {
  const text = fc.string({ unit: fc.constantFrom('中', '文，', '字。', '（注）', ' --flag ', 'word '), maxLength: 60 });
  fc.assert(
    fc.property(text, (whole) => {
      const lines = wrap(whole, 20).split('\n');
      expect(lines.join('').replaceAll(' ', '')).toBe(whole.replaceAll(' ', ''));
      expect(lines.filter((line) => widthOf(line) > 20 || /^[，。）]/.test(line))).toEqual([]);
    }),
    { seed: 1 },
  );
});
