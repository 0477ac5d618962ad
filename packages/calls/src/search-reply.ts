// Looks for a text that must not be in a reply. It searches more than `contains` does, since a leak may be anywhere.
import { itemsOf, type JsonPath, membersOf, typeOf, withMember } from '@mcp-inspect/json';
import { asText } from './references.ts';
import type { Reply } from './reply.ts';

const CONTEXT_LENGTH = 30;
const ESCAPED: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
/** The protocol's own words and base64, in which a text would be found by chance. */
const SKIPPED_AT_TOP = ['isError', 'resultType', 'ttlMs', 'cacheScope'];
const SKIPPED_IN_BLOCKS = ['type', 'role', 'mimeType', 'data', 'blob'];
const SERVER_INFO = 'io.modelcontextprotocol/serverInfo';
/** The protocol's wrappers. Their keys are not the server's data. */
const WRAPPERS = /^(content|contents|messages|resource)$/;
const MAX_WRAPPER_DEPTH = 5;

type Part = [path: JsonPath, text: string];

function partsOf(json: string, path: JsonPath): Part[] {
  if (path.length > MAX_WRAPPER_DEPTH) return [[path, json]];
  if (typeOf(json) === 'array') return itemsOf(json).flatMap((item, at) => partsOf(item, [...path, at]));
  if (typeOf(json) !== 'object') return [[path, asText(json)]];
  return membersOf(json).flatMap(([key, value]): Part[] => {
    const inner = [...path, key];
    if ((path.length === 0 ? SKIPPED_AT_TOP : SKIPPED_IN_BLOCKS).includes(key)) return [];
    if (key === '_meta' && typeOf(value) === 'object') return [[inner, withMember(value, SERVER_INFO, undefined)]];
    return WRAPPERS.test(key) ? partsOf(value, inner) : [[inner, asText(value)]];
  });
}

const decodeEscapes = (text: string) =>
  text.replace(/\\(?:u([\da-fA-F]{4})|(["\\/bfnrt]))/g, (_, code, sign) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPED[sign] ?? sign),
  );

/** Cuts between words, so that no half of a secret escapes masking. */
function excerpt(text: string, at: number, length: number): string {
  let [start, end] = [Math.max(0, at - CONTEXT_LENGTH), at + length + CONTEXT_LENGTH];
  while (start > 0 && !/[\s"]/.test(text.charAt(start - 1))) start--;
  while (end < text.length && !/[\s"]/.test(text.charAt(end))) end++;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** The first place that holds `wanted`, as it is or behind JSON's escapes, which JSON in a string has twice. */
export function searchReply({ value }: Reply, wanted: string): { path: JsonPath; excerpt: string } | undefined {
  for (const [path, text] of partsOf(value ?? '{}', [])) {
    const decoded = decodeEscapes(text);
    const form = [decoded, text, decodeEscapes(decoded)].find((each) => each.includes(wanted));
    if (form !== undefined) return { path, excerpt: excerpt(form, form.indexOf(wanted), wanted.length) };
  }
  return undefined;
}
