import { verbatim } from '@mcp-inspect/i18n/translatable';
import { clip } from '@mcp-inspect/json/text';
import type { Message } from '@mcp-inspect/protocol/message';
import { listKindOf } from '@mcp-inspect/protocol/spec';
import type { Placement } from '@mcp-inspect/trace/log/exchanges';
import { findOddities, type Oddities } from '../json-oddities.ts';
import { inMessage } from '../places.ts';
import { answersBadCursor } from '../probes.ts';
import type { Rule } from '../rule.ts';
import { at } from '../wording.ts';

const NONE: Oddities = { repeatedKeys: [], changedNumbers: [] };
const BOUND = /^(exclusiveM|m)(in|ax)imum$/;
const rfc8259 = (section: string) => ({
  title: verbatim(`RFC 8259 (JSON), section ${section}`),
  url: `https://www.rfc-editor.org/rfc/rfc8259#section-${section}`,
});

let latest: { message?: Message; oddities: Oddities } = { oddities: NONE };

/** Both rules ask about a message in turn, and one scan serves them. */
function odditiesOf(placement: Placement): Oddities {
  const { message } = placement;
  if (message.fault || answersBadCursor(placement)) return NONE;
  if (latest.message !== message) latest = { message, oddities: findOddities(message.text) };
  return latest.oddities;
}

const unsafeInteger: Rule = {
  id: 'unsafe-integer',
  severity: 'warning',
  summary: 'A number is too large for JavaScript, so hosts written in it change the number.',
  source: rfc8259('6'),
  watch: ({ report }) => ({
    serverMessage(placement, frame) {
      for (const { path, text } of odditiesOf(placement).changedNumbers) {
        // Schemas made from 64-bit types carry such bounds, and no harm comes of rounding them.
        if (listKindOf(placement.request?.message.method) && BOUND.test(String(path.at(-1)))) continue;
        report({
          ...inMessage(placement, frame, path),
          message: `${at(path)} is ${clip(text, 40)}, which hosts written in JavaScript read as ${Number(text)}.`,
          fix: 'Send ids and other large numbers as strings. Python: `str(value)`. Node: `value.toString()` on a BigInt.',
        });
      }
    },
  }),
};

const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  summary: 'An object has the same key twice.',
  source: rfc8259('4'),
  watch: ({ report }) => ({
    serverMessage(placement, frame) {
      for (const path of odditiesOf(placement).repeatedKeys) {
        report({
          ...inMessage(placement, frame, path),
          message: `${at(path)} is there twice. Hosts written in JavaScript or Python keep only the last value.`,
          fix: 'Write each key once. Look for JSON built by joining strings or, in Python, a dict with both `1` and `"1"`.',
        });
      }
    },
  }),
};

export const jsonValueRules = [unsafeInteger, duplicateKey];
