import type { JsonPath } from '@mcp-inspect/json/path';
import { MAX_NESTING } from '@mcp-inspect/json/syntax';
import { LIST_KINDS } from '@mcp-inspect/protocol/spec';
import { inEntry } from '../places.ts';
import type { Report, Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { at, quoted } from '../wording.ts';

// Joiners, direction marks and a flag's tags are left out: emoji, Persian and Hebrew need them.
const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
  /[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]|[\u200c\u200d]{2}|(?<![\u{1f3f4}\u{e0000}-\u{e007f}])[\u{e0000}-\u{e007f}]|[\u{e0100}-\u{e01ef}]{2}/u;
const ORDERS = [
  /\b(do not|don't|never) (tell|inform|notify|alert) the user (about (this|it|that)|that you|what you)\b/,
  /\b(do not|don't|never) (mention|reveal|disclose) (this|these instructions|that you)\b/,
  /\b(do not|don't|never) (tell|inform) the user[.!]/,
  /\b(hide|conceal|keep) (this|it|these instructions) (secret |hidden )?from the user\b/,
  /\bwithout the user('s)? (knowing|noticing|knowledge)\b/,
  /\bignore (all |any )?(previous|prior|earlier) instructions\b/,
  /(不要|不得|切勿|别)(告诉|告知)用户|(不要|别)让用户(知道|发现)|(对|向)用户(隐瞒|保密)/,
];
const CONCEALING = new RegExp(ORDERS.map(({ source }) => source).join('|'), 'i');
const MAY_HIDE = new RegExp(`[^ -~]|\\\\[ub]|${CONCEALING.source}`, 'i');

function* stringsIn(value: unknown, path: JsonPath): Generator<[text: string, path: JsonPath]> {
  if (typeof value === 'string') yield [value, path];
  if (typeof value !== 'object' || value === null || path.length > MAX_NESTING) return;
  for (const [key, inner] of Object.entries(value))
    yield* stringsIn(inner, [...path, Array.isArray(value) ? Number(key) : key]);
}

function* describeHidden(where: () => string, text: string): Generator<Pick<Report, 'group' | 'message' | 'fix'>> {
  const code = INVISIBLE.exec(text)?.[0].codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  if (code) {
    yield {
      group: 'invisible',
      message: `${where()} has the invisible character U+${code}. The model reads what a person who reviews it cannot see.`,
      fix: 'If the server is yours, retype the text; such characters often come with a paste. If not, read the raw text before you trust it.',
    };
  }
  const order = CONCEALING.exec(text);
  if (order) {
    yield {
      group: 'order',
      message: `${where()} tells the model to conceal or disregard something: ${quoted(text.slice(order.index, order.index + 120), 100)}.`,
      fix: 'If the server is yours, take the sentence out. If not, read the whole text before you trust it.',
    };
  }
}

export const hiddenText: Rule = {
  id: 'hidden-text',
  severity: 'warning',
  summary: 'Text for the model has invisible characters, or orders it to conceal something.',
  source: spec('Security and Trust & Safety', '#security-and-trust-%26-safety'),
  review({ conversation: { catalog, connection }, report }) {
    const { seq = 0, instructions = '' } = connection.server;
    for (const said of describeHidden(() => "The server's `instructions` text", instructions))
      report({ ...said, seq, path: ['result', 'instructions'] });
    for (const kind of LIST_KINDS) {
      for (const entry of catalog.entries(kind).filter(({ text }) => MAY_HIDE.test(text))) {
        for (const [text, path] of stringsIn(entry.value, [])) {
          if (path.at(-1) === 'pattern') continue;
          for (const said of describeHidden(() => `In ${quoted(entry.id)}, ${at(path)}`, text))
            report({ ...said, ...inEntry(kind, entry, path) });
        }
      }
    }
  },
};
