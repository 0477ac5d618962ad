import { msg } from '@mcp-inspect/i18n';
import { clip, findOddities, type Oddities, pathAtOffset } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import { listKindOf } from '@mcp-inspect/protocol';
import type { Placement } from '@mcp-inspect/trace';
import { HOST_LIMITS, sourceOf, withHostEffects } from '../host-limits.ts';
import { inMessage } from '../locations.ts';
import { answersBadCursor } from '../probes.ts';
import type { Rule } from '../rule.ts';
import { quotedPath } from '../wording.ts';

const NONE: Oddities = { repeatedKeys: [], changedNumbers: [] };
const BOUND = /^(exclusiveM|m)(in|ax)imum$/;
const rfc8259 = (section: string) => ({
  title: msg('check.source.rfc8259', 'RFC 8259 (JSON), section {section}', { section }),
  url: `https://www.rfc-editor.org/rfc/rfc8259#section-${section}`,
});

let latest: { message?: Message; oddities: Oddities } = { oddities: NONE };

/** Caches the last scan, because both rules check the same message in turn. */
function odditiesOf(placement: Placement): Oddities {
  const { message } = placement;
  if (message.fault || answersBadCursor(placement)) return NONE;
  if (latest.message !== message) latest = { message, oddities: findOddities(message.text) };
  return latest.oddities;
}

const unsafeInteger: Rule = {
  id: 'unsafe-integer',
  severity: 'warning',
  summary: msg(
    'check.unsafe-integer.summary',
    'A number is too large for JavaScript, so hosts written in it change the number.',
  ),
  source: rfc8259('6'),
  watch: ({ report }) => ({
    serverMessage(placement, frame) {
      for (const { path, text } of odditiesOf(placement).changedNumbers) {
        // Schemas generated from 64-bit types have such bounds, and rounding them is harmless.
        if (listKindOf(placement.request?.message.method) && BOUND.test(String(path.at(-1)))) continue;
        report({
          ...inMessage(placement, frame, path),
          message: msg(
            'check.unsafe-integer.message',
            '{path} is {sent}, which hosts written in JavaScript read as {read}.',
            { path: quotedPath(path), sent: clip(text, 40), read: String(Number(text)) },
          ),
          fix: msg(
            'check.unsafe-integer.fix',
            'Send ids and other large numbers as strings. Python: `str(value)`. Node: `value.toString()` on a BigInt.',
          ),
        });
      }
    },
  }),
};

const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  summary: msg('check.duplicate-key.summary', 'An object has the same key twice.'),
  source: rfc8259('4'),
  watch: ({ report }) => ({
    serverMessage(placement, frame) {
      for (const path of odditiesOf(placement).repeatedKeys) {
        report({
          ...inMessage(placement, frame, path),
          message: msg(
            'check.duplicate-key.message',
            '{path} appears twice. Hosts written in JavaScript or Python keep only the last value.',
            { path: quotedPath(path) },
          ),
          fix: msg(
            'check.duplicate-key.fix',
            'Write each key once. Look for JSON built by joining strings or, in Python, a dict with both `1` and `"1"`.',
          ),
        });
      }
    },
  }),
};

/**
 * UTF-8 cannot encode half a surrogate pair, so a frame always has it as an escape.
 * The first two alternatives skip escaped backslashes and complete pairs.
 */
const SURROGATES = /\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)/gi;

const loneSurrogate: Rule = {
  id: 'lone-surrogate',
  severity: 'warning',
  summary: msg(
    'check.lone-surrogate.summary',
    'A result has half of a character, such as an emoji that was cut in two.',
  ),
  source: sourceOf(HOST_LIMITS.loneSurrogate),
  watch: ({ report }) => ({
    reply(placement, frame) {
      const { text, fault } = placement.message;
      if (fault || answersBadCursor(placement) || !/\\ud/i.test(text)) return;
      for (const { 1: half, index } of text.matchAll(SURROGATES)) {
        if (!half) continue;
        const { path } = pathAtOffset(text, index);
        const problem = msg('check.lone-surrogate.message', '{path} has `{half}`, which is half of a character.', {
          path: quotedPath(path),
          half,
        });
        report({
          ...inMessage(placement, frame, path),
          ...withHostEffects(problem, HOST_LIMITS.loneSurrogate),
          fix: msg(
            'check.lone-surrogate.fix',
            'This usually comes from cutting text in the middle of an emoji. Node: call `text.toWellFormed()` after `slice`.',
          ),
        });
        return;
      }
    },
  }),
};

export const jsonValueRules = [unsafeInteger, duplicateKey, loneSurrogate];
