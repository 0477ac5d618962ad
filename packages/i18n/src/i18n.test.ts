import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { compileTranslations } from '../../../scripts/translations.mjs';
import { errorText, UserError } from './errors.ts';
import { preferredLanguage } from './languages.ts';
import { fromCoded, msg, sentences, toCoded, verbatim } from './translatable.ts';
import { richParts, setLanguage, t, translate, translatorFor } from './translate.ts';

const tools = (count) => msg('tools', 'It has {count, plural, one {# tool} other {# tools}}.', { count });
const missing = (names) => msg('missing', "The server's {names} are missing.", { names });

afterEach(() => setLanguage('en', { messages: {} }));

describe('English', () => {
  test('has plurals, grouped counts, plain numbers and lists', () => {
    expect([1, 2000].map((count) => tools(count).english)).toEqual(['It has 1 tool.', 'It has 2,000 tools.']);
    expect(t('Port {port} is in use.', { port: 5173 })).toBe('Port 5173 is in use.');
    expect(missing(['a', 'b', verbatim('c')]).english).toBe("The server's a, b and c are missing.");
    expect(t("Write '{}' or <name>.")).toBe('Write {} or <name>.');
    expect([t("The server's log"), t("Write ''--''.")]).toEqual(["The server's log", "Write '--'."]);
  });

  test('keeps any parameter as text', () => {
    const pieces = fc.constantFrom('{', '}', "'", '<b>', '#', '{text}', '中', '\n');
    fc.assert(
      fc.property(fc.string({ unit: pieces }), (text) => t('It said: {text}', { text }) === `It said: ${text}`),
      { seed: 1 },
    );
  });
});

describe('another language', () => {
  const CHINESE = { tools: '它有 {count, number} 个工具。', missing: '缺少{names}。', 'Run {name}': '运行 {name}' };

  test('is found by code, also inside other texts and after a trip through JSON', () => {
    const sent = JSON.parse(JSON.stringify(sentences(tools(2000), false, missing(['a', 'b']), verbatim('EACCES'))));
    setLanguage('zh-CN', { messages: CHINESE });
    expect(translate(sent)).toBe('它有 2,000 个工具。缺少a 和 b。EACCES');
    expect(t('Run {name}', { name: 'echo' })).toBe('运行 echo');
    expect(translate(errorText(new UserError(tools(1))))).toBe('它有 1 个工具。');
  });

  test('may move the elements of a sentence', () => {
    setLanguage('zh-CN', { messages: { 'Open <a>the log</a> now.': '<a>日志</a>在这里。' } });
    expect(richParts('Open <a>the log</a> now.', { a: (parts) => ({ parts }) })).toEqual([
      { parts: ['日志'] },
      '在这里。',
    ]);
  });

  test('gives way to English where it is missing or does not fit', () => {
    setLanguage('zh-CN', { messages: CHINESE });
    expect(t('Stop')).toBe('Stop');
    expect(translate(fromCoded('It has tools.', { code: 'tools' }))).toBe('It has tools.');
  });
});

test('a stored code comes back whole, and anything else in its place leaves the English', () => {
  expect(fromCoded('It has 1 tool.', toCoded(tools(1)))).toEqual(tools(1));
  for (const stored of [undefined, null, 7, {}, { code: 'tools', params: null }, { code: 'x', params: { a: [{}] } }])
    expect(fromCoded('As written.', stored)).toMatchObject(verbatim('As written.'));
});

test.each([
  [['zh-CN', 'en'], 'zh-CN'],
  [['zh'], 'zh-CN'],
  [['zh_SG.UTF-8'], 'zh-CN'],
  [['zh-Hans-HK'], 'zh-CN'],
  [['en-GB', 'zh-CN'], 'en'],
  [['fr', ' zh;q=0.8', 'en;q=0.5'], 'zh-CN'],
  [['zh-TW', 'zh', 'en'], 'en'],
  [['zh-Hant-HK', 'zh-CN'], 'zh-CN'],
  [['zha', 'constructor', ''], 'en'],
])('a reader of %j gets %s', (tags, language) => expect(preferredLanguage(tags)).toBe(language));

describe('English that a trace stored without a code', () => {
  const translations = compileTranslations([
    { context: 'process.a', text: 'The server exited with code {code}.', translation: '退出码 {code}。' },
    {
      context: 'list.a',
      text: 'It stopped after {n, plural, one {# page} other {# pages}}.',
      translation: '{n, number} 页。',
    },
    { context: 'auth.a', text: 'Could not sign in: {reason} Try again.', translation: '登录失败：{reason}请重试。' },
  ]);
  const read = (english) => translatorFor('zh-CN', translations)(fromCoded(english, undefined));

  test('is translated, sentence by sentence', () => {
    expect(read('The server exited with code 7. It stopped after 1,200 pages. Odd.')).toBe('退出码 7。1,200 页。Odd.');
    expect(read('It stopped after 1 page.')).toBe('1 页。');
    expect(read('Could not sign in: The server exited with code 1. Try again.')).toBe('登录失败：退出码 1。请重试。');
  });

  test('is not confused with the same words from a server', () => {
    const words = 'The server exited with code 7.';
    expect(translatorFor('zh-CN', translations)(verbatim(words))).toBe(words);
  });

  test('stays as it is unless it is ours', () => {
    const text = fc.string({ unit: fc.constantFrom('It stopped after ', 'x', ' pages.', '. ', ' ', '{', '\n') });
    fc.assert(
      fc.property(
        text.filter((each) => !/after\s* pages/.test(each)),
        (english) => read(english) === english,
      ),
      { seed: 1 },
    );
  });
});
