// Extracts every message for people. `npm run messages` brings each gettext file in line with the source.
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { GettextExtractor, JsExtractors } from 'gettext-extractor';
import { po } from 'gettext-parser';
import { root } from './steps.mjs';
import { poFiles, readEntries } from './translations.mjs';

/** A comment such as `// Translators: {name} is a tool's name.` above a message goes with it. */
const comments = { otherLineLeading: true, sameLineLeading: true, regex: /^Translators: (.+)/ };

export function extractMessages() {
  const extractor = new GettextExtractor();
  extractor
    .createJsParser([
      JsExtractors.callExpression('msg', { arguments: { context: 0, text: 1 }, comments }),
      JsExtractors.callExpression(['t', 'rich'], { arguments: { text: 0 }, comments }),
    ])
    .parseFilesGlob('{apps,packages}/*/src/**/*.{ts,tsx}', { ignore: '**/*.test.*' });
  return extractor;
}

export const keyOf = ({ context, text }) => context ?? text;
const byKey = (entries) => new Map(entries.map((entry) => [keyOf(entry), entry]));

/** Only a message with a closing tag has tags. In any other, `<name>` is text. */
export const parseLike = (english, message) => parse(message, { ignoreTag: !/<\/\w+>/.test(english) });

/** What a translation must keep: each parameter, tag and choice of a `select`. Plural forms are the language's own. */
function placeholdersOf(elements) {
  return elements.flatMap(({ type, value, children = [], options = {} }) => {
    if (type === TYPE.literal || type === TYPE.pound) return [];
    return [
      type === TYPE.tag ? `<${value}>` : `{${value}}`,
      ...(type === TYPE.select ? Object.keys(options).map((choice) => `{${value}: ${choice}}`) : []),
      ...placeholdersOf([...children, ...Object.values(options).flatMap((option) => option.value)]),
    ];
  });
}

function problemOf({ text }, entry) {
  if (!entry?.translation) return 'missing';
  if (entry.isFuzzy || entry.text !== text) return 'outdated, as its English has changed';
  try {
    const [wanted, found] = [text, entry.translation].map((message) =>
      [...new Set(placeholdersOf(parseLike(text, message)))].sort().join(' '),
    );
    return wanted === found ? undefined : `must hold ${wanted || 'no parameter'}, but holds ${found || 'none'}`;
  } catch (error) {
    return `not valid ICU (${error.message})`;
  }
}

/** One line for each fault in a language's entries. */
export function findProblems(messages, entries) {
  const [used, translated] = [byKey(messages), byKey(entries)];
  return [
    ...messages.flatMap((message) => {
      const problem = problemOf(message, translated.get(keyOf(message)));
      return problem ? `${message.references[0]}: ${JSON.stringify(keyOf(message))}: ${problem}` : [];
    }),
    ...entries.filter((entry) => !used.has(keyOf(entry))).map((entry) => `${JSON.stringify(keyOf(entry))}: unused`),
  ];
}

/** Adds new messages, drops unused ones, and marks a translation as fuzzy if its English has changed. */
export function updatePo(poText, messages) {
  const [table, earlier] = [po.parse(poText), byKey(readEntries(poText))];
  table.translations = { '': { '': table.translations[''][''] } };
  for (const message of messages) {
    const { text = message.text, translation = '', isFuzzy } = earlier.get(keyOf(message)) ?? {};
    const flag = translation && (isFuzzy || text !== message.text) ? 'fuzzy' : undefined;
    table.translations[message.context ?? ''] ??= {};
    table.translations[message.context ?? ''][message.text] = {
      msgctxt: message.context ?? undefined,
      msgid: message.text,
      msgstr: [translation],
      comments: { extracted: message.comments.join('\n'), flag },
    };
  }
  const order = ({ msgctxt = '', msgid }) => `${msgctxt}\x04${msgid}`;
  return po.compile(table, { foldLength: 0, sort: (a, b) => (order(a) < order(b) ? -1 : 1) }).toString();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  process.chdir(root);
  const messages = extractMessages().getMessages();
  for (const path of poFiles()) {
    const updated = updatePo(readFileSync(path, 'utf8'), messages);
    writeFileSync(path, updated);
    const problems = findProblems(messages, readEntries(updated));
    console.log(
      [...problems, `${relative(root, path)}: ${problems.length} of ${messages.length} need work.`].join('\n'),
    );
  }
}
