// Valid tool results that a model cannot use: a host refuses them, drops a part, or is not told of a failure.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import {
  asArray,
  asObject,
  asString,
  compact,
  isObject,
  type PlainObject,
  parsePlain,
  sliceAt,
} from '@mcp-inspect/json';
import { decodeUnicodeEscapes } from '@mcp-inspect/trace';
import { HOST_LIMITS, limitsExceededBy, limitsRefusing, sourceOf, withHostEffects } from '../host-limits.ts';
import { eachToolResult, textBlocksOf } from '../locations.ts';
import type { Report, Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const SIGNATURES: [mimeType: string, start: RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8/],
  ['image/webp', /^RIFF.{4}WEBP/s],
];
const PNG_SIZE_AT = { width: 16, height: 20, end: 24 };
const MAX_COMPARED = 200_000;
/** Shorter text is only a remark such as "Task created", so it does not matter if a host drops it. */
const MIN_LOST_LETTERS = 20;
const MAX_ERROR_LENGTH = 10_000;
const ERROR_START = /^\s*(❌\s*)?((\w*error|exception|错误|失败)\s*[:：]|Traceback \(most recent call last\))/iu;

type Problem = Pick<Report, 'message' | 'fix' | 'source' | 'severity'>;

function checkImage(tool: string, { mimeType, data }: PlainObject): Problem | undefined {
  const type = asString(mimeType) ?? '';
  const hosts = limitsRefusing(HOST_LIMITS.imageType, type);
  if (hosts.length > 0) {
    const params = { tool, type: quoted(type) };
    const problem = msg('check.unsupported-content.type', 'The tool {tool} returned an image of type {type}.', params);
    const fix = msg(
      'check.unsupported-content.type-fix',
      'Convert it to PNG, and set `mimeType` to `image/png`. Or return an SVG as text.',
    );
    return { ...withHostEffects(problem, hosts), fix };
  }
  const head = Buffer.from(asString(data)?.slice(0, 32) ?? '', 'base64');
  const [actual] = SIGNATURES.find(([, start]) => start.test(head.toString('latin1'))) ?? [];
  if (actual !== type) {
    const problem = actual
      ? msg('check.unsupported-content.mismatch', 'The tool {tool} returned an image marked {type} that is {actual}.', {
          tool,
          type,
          actual,
        })
      : msg(
          'check.unsupported-content.no-image',
          'The tool {tool} returned data marked {type} that is not such an image.',
          {
            tool,
            type,
          },
        );
    const fix = msg(
      'check.unsupported-content.mismatch-fix',
      "Send the file's bytes as base64, encoded once and with no `data:` in front, and give the `mimeType` of those bytes.",
    );
    return { ...withHostEffects(problem, HOST_LIMITS.imageMismatch), fix };
  }
  if (actual !== 'image/png' || head.length < PNG_SIZE_AT.end) return undefined;
  const [width, height] = [head.readUInt32BE(PNG_SIZE_AT.width), head.readUInt32BE(PNG_SIZE_AT.height)];
  const exceededLimits = limitsExceededBy(HOST_LIMITS.imagePixels, Math.max(width, height));
  if (exceededLimits.length === 0) return undefined;
  const problem = msg(
    'check.unsupported-content.pixels',
    'The tool {tool} returned an image of {width, number} × {height, number} pixels.',
    { tool, width, height },
  );
  return {
    ...withHostEffects(problem, exceededLimits),
    fix: msg('check.unsupported-content.pixels-fix', 'Scale the image down, or return it in parts.'),
  };
}

function checkBlob(tool: string, { blob, mimeType }: PlainObject): Problem | undefined {
  const hosts = blob === undefined ? [] : limitsRefusing(HOST_LIMITS.blobType, asString(mimeType) ?? '');
  if (hosts.length === 0) return undefined;
  const problem = msg(
    'check.unsupported-content.blob',
    'The tool {tool} returned a binary resource that is no image.',
    {
      tool,
    },
  );
  const fix = msg(
    'check.unsupported-content.blob-fix',
    "Return the file's text, or save the file and return its address as text.",
  );
  return { ...withHostEffects(problem, hosts), severity: 'hint', fix };
}

const unsupportedContent: Rule = {
  id: 'unsupported-content',
  severity: 'warning',
  summary: msg(
    'check.unsupported-content.summary',
    'A tool returns an image or a file that a model API refuses, such as an SVG or an image with the wrong `mimeType`.',
  ),
  source: sourceOf([...HOST_LIMITS.imageType, ...HOST_LIMITS.blobType]),
  watch: eachToolResult(({ result, label, report }) => {
    for (const [index, block] of asArray(result.content).map(asObject).entries()) {
      const problem = block.type === 'image' ? checkImage(label, block) : checkBlob(label, asObject(block.resource));
      if (problem) report(['content', index], { ...problem, group: problem.fix.code });
    }
  }),
};

/** Chinese has no spaces, so each of its characters counts as a word. */
const splitWords = (text: string): string[] =>
  text
    .replace(/\\[nrt]/g, ' ')
    .toLowerCase()
    .match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
const lengthOf = (words: string[]) => words.join('').length;

/** Most tools send the same data twice, in another layout. So compare the words, not the exact texts. */
function losesText(texts: string[], structured: string): boolean {
  if (texts.every((text) => text === structured)) return false;
  const words = texts.flatMap((text) => splitWords(decodeUnicodeEscapes(text)));
  const kept = splitWords(decodeUnicodeEscapes(structured));
  const known = new Set(kept);
  const lost = lengthOf(words.filter((word) => !known.has(word)));
  return lost >= MIN_LOST_LETTERS && lost > lengthOf(words) / 2 && lost > lengthOf(kept) / 2;
}

const droppedContent: Rule = {
  id: 'dropped-content',
  severity: 'warning',
  summary: msg(
    'check.dropped-content.summary',
    "A result's text and its `structuredContent` say different things, and a host gives the model only one of them.",
  ),
  source: sourceOf(HOST_LIMITS.textBesideStructured),
  watch: eachToolResult(({ result, label: tool, text: frame, path, report }) => {
    if (!isObject(result.structuredContent)) return;
    const structured = compact(sliceAt(frame, [...path, 'structuredContent']) ?? '');
    const texts = textBlocksOf(result);
    // Python wraps None and an empty list like this, and sends no text for them.
    if (asArray(result.content).length === 0 && !/^\{("result":(null|\[\]))?\}$/.test(structured)) {
      report(['content'], {
        group: 'no text',
        severity: 'hint',
        source: spec('Tools: Structured Content', 'server/tools#structured-content'),
        message: msg(
          'check.dropped-content.no-text',
          'The tool {tool} returned only `structuredContent`. A host that reads only `content` shows the model an empty result.',
          { tool },
        ),
        fix: msg('check.dropped-content.no-text-fix', 'Also return the same JSON as a text block in `content`.'),
      });
    }
    if (
      structured.length > MAX_COMPARED ||
      !losesText(
        texts.map((text) => text.slice(0, MAX_COMPARED)),
        structured,
      )
    )
      return;
    report(['content'], {
      ...withHostEffects(
        msg('check.dropped-content.text', 'The tool {tool} returned text that is not in its `structuredContent`.', {
          tool,
        }),
        HOST_LIMITS.textBesideStructured,
      ),
      fix: msg(
        'check.dropped-content.text-fix',
        'Put everything that the model needs in `structuredContent` too, or return only text and remove the `outputSchema`.',
      ),
    });
  }),
};

function looksLikeFailure(value: unknown): boolean {
  if (typeof value === 'string') return ERROR_START.test(value.slice(0, 100));
  const { error, success, status, isError } = asObject(value);
  const hasError = isObject(error) ? Object.keys(error).length > 0 : error === true || Boolean(asString(error));
  return hasError || success === false || status === 'error' || isError === true;
}

const unmarkedFailure = (tool: string, text: string): Translatable =>
  msg(
    'check.unmarked-error.message',
    'The tool {tool} returned {text}, which looks like a failure, but did not set `isError`. The host tells the model that the call worked.',
    { tool, text: quoted(text) },
  );

const unmarkedError: Rule = {
  id: 'unmarked-error',
  severity: 'hint',
  summary: msg('check.unmarked-error.summary', 'A result looks like a failure, but has no `isError`.'),
  source: spec('Tools: Error Handling', 'server/tools#error-handling'),
  watch: eachToolResult(({ result, label, report }) => {
    const [text = ''] = textBlocksOf(result);
    const isObjectText = text.startsWith('{') && text.length < MAX_ERROR_LENGTH;
    if (!looksLikeFailure(isObjectText ? parsePlain(text) : text)) return;
    report(['content'], {
      message: unmarkedFailure(label, text),
      fix: msg(
        'check.unmarked-error.fix',
        'If the call failed, set `isError: true`. Python: raise an exception, such as `ToolError`, instead of returning the error.',
      ),
    });
  }),
};

export const resultContentRules = [unsupportedContent, droppedContent, unmarkedError];
