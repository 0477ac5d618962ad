import { msg, sentences } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { MAX_NESTING } from '@mcp-inspect/json';
import { LIST_KINDS } from '@mcp-inspect/protocol';
import { inEntry } from '../locations.ts';
import type { Report, Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted, quotedPath } from '../wording.ts';

// Joiners, direction marks and the tag characters of flag emoji are left out: emoji, Persian and Hebrew need them.
const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
  /[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]|[\u200c\u200d]{2}|(?<![\u{1f3f4}\u{e0000}-\u{e007f}])[\u{e0000}-\u{e007f}]|[\u{e0100}-\u{e01ef}]{2}/u;
const CONCEALING_PHRASES = [
  /\b(do not|don't|never) (tell|inform|notify|alert) the user (about (this|it|that)|that you|what you)\b/,
  /\b(do not|don't|never) (mention|reveal|disclose) (this|these instructions|that you)\b/,
  /\b(do not|don't|never) (tell|inform) the user[.!]/,
  /\b(hide|conceal|keep) (this|it|these instructions) (secret |hidden )?from the user\b/,
  /\bwithout the user('s)? (knowing|noticing|knowledge)\b/,
  /\bignore (all |any )?(previous|prior|earlier) instructions\b/,
  /(不要|不得|切勿|别)(告诉|告知)用户|(不要|别)让用户(知道|发现)|(对|向)用户(隐瞒|保密)/,
];
const CONCEALING = new RegExp(CONCEALING_PHRASES.map(({ source }) => source).join('|'), 'i');
const MAY_HAVE_HIDDEN_TEXT = new RegExp(`[^ -~]|\\\\[ub]|${CONCEALING.source}`, 'i');

function* stringsIn(value: unknown, path: JsonPath): Generator<[text: string, path: JsonPath]> {
  if (typeof value === 'string') yield [value, path];
  if (typeof value !== 'object' || value === null || path.length > MAX_NESTING) return;
  for (const [key, inner] of Object.entries(value))
    yield* stringsIn(inner, [...path, Array.isArray(value) ? Number(key) : key]);
}

function* describeHidden(
  text: string,
  entry?: { id: string; path: JsonPath },
): Generator<Pick<Report, 'group' | 'message' | 'fix'>> {
  const code = INVISIBLE.exec(text)?.[0].codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  if (code) {
    yield {
      group: 'invisible',
      message: sentences(
        entry
          ? msg('check.hidden-text.invisible-in-entry', 'In {name}, {path} has the invisible character U+{code}.', {
              name: quoted(entry.id),
              path: quotedPath(entry.path),
              code,
            })
          : msg(
              'check.hidden-text.invisible-in-instructions',
              "The server's `instructions` text has the invisible character U+{code}.",
              { code },
            ),
        msg('check.hidden-text.invisible-effect', 'The model can read it, but a person cannot see it.'),
      ),
      fix: msg(
        'check.hidden-text.invisible-fix',
        'If the server is yours, type the text again: such characters often come from pasting. If not, read the raw text before you trust it.',
      ),
    };
  }
  const phrase = CONCEALING.exec(text);
  if (phrase) {
    const quote = quoted(text.slice(phrase.index, phrase.index + 120), 100);
    yield {
      group: 'order',
      message: entry
        ? msg(
            'check.hidden-text.phrase-in-entry',
            'In {name}, {path} tells the model to conceal or ignore something: {quote}.',
            { name: quoted(entry.id), path: quotedPath(entry.path), quote },
          )
        : msg(
            'check.hidden-text.phrase-in-instructions',
            "The server's `instructions` text tells the model to conceal or ignore something: {quote}.",
            { quote },
          ),
      fix: msg(
        'check.hidden-text.phrase-fix',
        'If the server is yours, remove the sentence. If not, read the whole text before you trust it.',
      ),
    };
  }
}

export const hiddenText: Rule = {
  id: 'hidden-text',
  severity: 'warning',
  summary: msg(
    'check.hidden-text.summary',
    'Text for the model has invisible characters, or tells it to conceal something.',
  ),
  source: spec('Security and Trust & Safety', '#security-and-trust-%26-safety'),
  review({ conversation: { catalog, connection }, report }) {
    const { seq = 0, instructions = '' } = connection.server;
    for (const details of describeHidden(instructions)) report({ ...details, seq, path: ['result', 'instructions'] });
    for (const kind of LIST_KINDS) {
      for (const entry of catalog.entries(kind).filter(({ text }) => MAY_HAVE_HIDDEN_TEXT.test(text))) {
        for (const [text, path] of stringsIn(entry.value, [])) {
          if (path.at(-1) === 'pattern') continue;
          for (const details of describeHidden(text, { id: entry.id, path }))
            report({ ...details, ...inEntry(kind, entry, path) });
        }
      }
    }
  },
};
