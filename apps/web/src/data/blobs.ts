import { t } from '@mcp-inspect/i18n/translate';
import { percentDecoded } from '@mcp-inspect/json';
import type { ValueRef } from '@mcp-inspect/trace';
import type { SessionCall } from './session.ts';

/** Small enough to decode without a visible pause. */
const CHUNK_LENGTH = 500_000;
/** Never use the server's media type: an HTML or SVG blob could run scripts with this page's origin. */
const BINARY = { type: 'application/octet-stream' };

export const textBlob = (text: string): Blob => new Blob([text], BINARY);

export function base64Bytes(base64: string): Uint8Array<ArrayBuffer> {
  let binary: string;
  try {
    binary = atob(base64.replaceAll('-', '+').replaceAll('_', '/'));
  } catch {
    throw new Error(t('The data is not valid base64.'));
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export const base64Blob = (base64: string): Blob => new Blob([base64Bytes(base64)], BINARY);

export const decodedSize = (base64: string): number => Math.floor((base64.replace(/[\s=]/g, '').length * 3) / 4);

/** Fetches a value of any size, a piece at a time. */
export async function fetchBlob(call: SessionCall, ref: ValueRef, encoding: 'text' | 'base64', signal?: AbortSignal) {
  const parts: Blob[] = [];
  let undecoded = '';
  for (let offset = 0, total = 1; offset < total; ) {
    signal?.throwIfAborted();
    const piece = await call('valuePiece', { ...ref, offset, length: CHUNK_LENGTH });
    ({ end: offset, total } = piece);
    if (encoding === 'text') {
      parts.push(textBlob(piece.text));
      continue;
    }
    const digits = undecoded + piece.text.replace(/\s/g, '');
    const whole = offset < total ? digits.length - (digits.length % 4) : digits.length;
    parts.push(base64Blob(digits.slice(0, whole)));
    undecoded = digits.slice(whole);
  }
  return new Blob(parts, BINARY);
}

export function saveBlob(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const EXTENSIONS: Record<string, string> = { plain: 'txt', markdown: 'md', mpeg: 'mp3', 'octet-stream': 'bin' };

export function fileName(uri: string | undefined, mimeType: string | undefined, fallbackExtension: string): string {
  const segment =
    uri
      ?.split(/[?#]/, 1)[0]
      ?.split(/[/\\:]/)
      .findLast(Boolean) ?? '';
  const safe = [...percentDecoded(segment).replace(/[\p{C}/\\:*?"<>|]/gu, '_')].slice(-80).join('');
  const stem = safe.replace(/^[.\s]+/, '') || 'result';
  if (/\.\w+$/.test(stem)) return stem;
  const subtype = /^\w+\/(?:x-)?([a-z\d-]+)(?:[+;]|$)/.exec(mimeType ?? '')?.[1];
  return `${stem}.${subtype ? (EXTENSIONS[subtype] ?? subtype) : fallbackExtension}`;
}
