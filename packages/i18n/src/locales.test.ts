import { readFileSync } from 'node:fs';
import { parse } from '@formatjs/icu-messageformat-parser';
import { expect, test } from 'vitest';
import { extractMessages, findProblems, keyOf, updatePo } from '../../../scripts/messages.mjs';
import { compileTranslations, RELEASED_ENGLISH, readEntries } from '../../../scripts/translations.mjs';
import { LANGUAGES } from './languages.ts';

const messages = extractMessages().getMessages();

test('every message in the source is valid ICU, and no key has two messages', () => {
  expect(messages.length).toBeGreaterThan(0);
  const invalid = messages.filter(({ text }) => {
    try {
      return !parse(text, { ignoreTag: true });
    } catch {
      return true;
    }
  });
  expect(invalid).toEqual([]);
  const keys = messages.map(keyOf);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test.each(Object.keys(LANGUAGES).filter((language) => language !== 'en'))('%s has every message', (language) => {
  const entries = readEntries(readFileSync(new URL(`../locales/${language}.po`, import.meta.url), 'utf8'));
  const advice = `Run "npm run messages", then fill in packages/i18n/locales/${language}.po. See docs/languages.md`;
  expect(findProblems(messages, entries), advice).toEqual([]);
});

test('each wording of version 0.1.0 has the parameters of its message today', () => {
  const reworded = messages.filter(({ context }) => Object.hasOwn(RELEASED_ENGLISH, context));
  expect(reworded.map(keyOf).sort()).toEqual(Object.keys(RELEASED_ENGLISH).sort());
  const entries = reworded.map((each) => ({ ...each, translation: RELEASED_ENGLISH[each.context] }));
  expect(findProblems(reworded, entries)).toEqual([]);
});

const message = (text, context?) => ({ context, text, references: ['a.ts:1'], comments: [] });
const SOURCE = [
  message('New'),
  message('Stopped.', 'stop'),
  message('Run {name}'),
  message('<a>Log</a>'),
  message('{n}'),
];
const PO = `msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgctxt "stop"
msgid "Stop."
msgstr "停止。"

msgid "Run {name}"
msgstr "运行 {tool}"

msgid "<a>Log</a>"
msgstr "日志"

msgid "{n}"
msgstr "{n"

msgid "Old"
msgstr "旧"
`;
const PROBLEMS = [
  'a.ts:1: "New": missing',
  'a.ts:1: "stop": outdated, as its English has changed',
  'a.ts:1: "Run {name}": must hold {name}, but holds {tool}',
  'a.ts:1: "<a>Log</a>": must hold <a>, but holds none',
  expect.stringContaining('"{n}": not valid ICU'),
];

test('each kind of fault in a translation is named', () => {
  expect(findProblems(SOURCE, readEntries(PO))).toEqual([...PROBLEMS, '"Old": unused']);
});

test('an update drops what is unused, and keeps an outdated translation out of the build', () => {
  const updated = updatePo(PO, SOURCE);
  expect(updated).toContain('#, fuzzy\nmsgctxt "stop"\nmsgid "Stopped."\nmsgstr "停止。"');
  expect(updated).toContain('msgid "New"\nmsgstr ""');
  expect(findProblems(SOURCE, readEntries(updated))).toEqual(PROBLEMS);
  expect(updatePo(updated, SOURCE)).toBe(updated);
  expect(Object.keys(compileTranslations(readEntries(updated)).messages)).toEqual(['<a>Log</a>', 'Run {name}', '{n}']);
});
