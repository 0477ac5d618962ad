// Compiles each gettext file of packages/i18n/locales into the JSON that the terminal, the page and exports share.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { po } from 'gettext-parser';
import { root } from './steps.mjs';

const FOLDER = join(root, 'packages/i18n/locales');

export const poFiles = () =>
  readdirSync(FOLDER)
    .filter((name) => name.endsWith('.po'))
    .map((name) => join(FOLDER, name));

/** `context` is the code of a `msg`. A fuzzy translation was made for another English text. */
export const readEntries = (poText) =>
  Object.values(po.parse(poText).translations)
    .flatMap(Object.values)
    .filter(({ msgid }) => msgid)
    .map(({ msgctxt, msgid, msgstr, comments }) => ({
      context: msgctxt,
      text: msgid,
      translation: msgstr[0] ?? '',
      isFuzzy: /\bfuzzy\b/.test(comments?.flag ?? ''),
    }));

/** The families of codes that version 0.1.0 wrote into traces, as English alone. */
const RECORDED =
  /^(auth|breakpoint|call|connection|frame|http|investigation|launch|list|negotiation|pem|process|result|spawn|sse|subscription|tap|target)\./;

/** By code, the English of that version where it has been reworded since. */
export const RELEASED_ENGLISH = JSON.parse(readFileSync(join(FOLDER, 'en-0.1.0.json'), 'utf8'));

/** A wording with less fixed text than this would fit sentences that are not ours. */
const MIN_FIXED_LENGTH = 10;

/** Every way to write a message, as fixed text and `{ name }` items. `count` is the name that `#` stands for. */
function variantsOf(elements, count) {
  return elements.reduce(
    (starts, element) => {
      const { type, value, options } = element;
      let endings = [[{ name: value }]];
      if (type === TYPE.literal) endings = [[value]];
      else if (type === TYPE.number || type === TYPE.pound) endings = [[{ name: `#${value ?? count}` }]];
      else if (options) endings = Object.values(options).flatMap((option) => variantsOf(option.value, value));
      return starts.flatMap((start) => endings.map((ending) => [...start, ...ending]));
    },
    [[]],
  );
}

function wordingsOf({ context, text }) {
  return variantsOf(parse(text, { ignoreTag: true })).map((items) => {
    const [pieces, names] = [[''], []];
    for (const item of items) {
      if (typeof item === 'string') pieces[pieces.length - 1] += item;
      else pieces[names.push(item.name)] = '';
    }
    return [context, pieces, names];
  });
}

const fixedLength = ([, pieces]) => pieces.join('').length;

/** Returns the `Translations` of packages/i18n. */
export function compileTranslations(entries) {
  const usable = entries.filter(({ translation, isFuzzy }) => translation && !isFuzzy);
  return {
    messages: Object.fromEntries(usable.map(({ context, text, translation }) => [context ?? text, translation])),
    wordings: usable
      .filter(({ context }) => RECORDED.test(context))
      .concat(Object.entries(RELEASED_ENGLISH).map(([context, text]) => ({ context, text })))
      .flatMap(wordingsOf)
      .filter((wording) => fixedLength(wording) >= MIN_FIXED_LENGTH)
      .sort((a, b) => fixedLength(b) - fixedLength(a)),
  };
}

/** A bundler plugin. */
export const emitTranslations = {
  name: 'emit-translations',
  buildStart() {
    for (const path of poFiles()) {
      this.addWatchFile(path);
      const source = JSON.stringify(compileTranslations(readEntries(readFileSync(path, 'utf8'))));
      this.emitFile({ type: 'asset', fileName: `locales/${basename(path, '.po')}.json`, source });
    }
  },
};
