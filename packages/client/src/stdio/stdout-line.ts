import { asObject, asString, endOfValue, parsePlain } from '@mcp-inspect/json';
import { looksLikeFrame } from '@mcp-inspect/protocol';
import type { Content } from '@mcp-inspect/trace';
import { toContent } from '../transport.ts';

export interface LinePart {
  isFrame: boolean;
  content: Content;
  value?: unknown;
}

const FRAME_START = /\{\s*"(?:jsonrpc|id|result|error|method|params)"\s*:/g;
const BROKEN_FRAME = /^\s*\{\s*(?:"id"\s*:[^,]{1,40},\s*)?"jsonrpc"\s*:/;
const SERVER_METHOD = /^(notifications\/(?!initialized|cancelled|roots)|sampling\/|elicitation\/|roots\/)/;
const MAX_ATTEMPTS = 100;

/** A server that logs "Received: {…}" repeats our own frames; those are not treated as frames. */
function couldComeFromServer(value: unknown): boolean {
  const method = asString(asObject(value).method);
  return looksLikeFrame(value) && (method === undefined || SERVER_METHOD.test(method));
}

function findEmbeddedFrames(line: Content): LinePart[] {
  // In latin1 a character is a byte, so the parts can be cut from the bytes even where those are not UTF-8.
  const encoding = line.base64 ? 'latin1' : 'utf8';
  const text = line.base64 ? Buffer.from(line.base64, 'base64').toString(encoding) : line.text;
  const cut = (start: number, end?: number) => toContent(Buffer.from(text.slice(start, end), encoding));
  const parts: LinePart[] = [];
  let taken = 0;
  let attempts = 0;
  for (const { index } of text.matchAll(FRAME_START)) {
    if (index < taken) continue;
    if (++attempts > MAX_ATTEMPTS) break;
    const end = endOfValue(text, index);
    const content = cut(index, end);
    const value = parsePlain(content.text);
    if (!couldComeFromServer(value)) {
      if (value === undefined && BROKEN_FRAME.test(text.slice(index, index + 80))) break;
      continue;
    }
    if (index > taken) parts.push({ isFrame: false, content: cut(taken, index) });
    parts.push({ isFrame: true, content, value });
    taken = end;
  }
  if (parts.length > 0 && taken < text.length) parts.push({ isFrame: false, content: cut(taken) });
  return parts;
}

/** Tells frames from other output in one line of stdout, even if printed text and a frame share the line. */
export function splitStdoutLine(content: Content): LinePart[] {
  const value = parsePlain(content.text);
  if (value !== undefined) return [{ isFrame: looksLikeFrame(value), content, value }];
  const parts = findEmbeddedFrames(content);
  return parts.length > 0 ? parts : [{ isFrame: BROKEN_FRAME.test(content.text), content }];
}
