import { endOfToken, skipSpace } from '@mcp-inspect/json';
import { memo, type ReactNode } from 'react';

/** Longer text is not highlighted, because each token needs its own DOM element. */
const MAX_COLOURED_LENGTH = 4000;

function colourOf(token: string, next: string): string | undefined {
  if (token.startsWith('"')) return next === ':' ? 'text-json-key' : 'text-json-string';
  if (/^[-\d]/.test(token)) return 'text-json-number';
  return /^[a-z]/.test(token) ? 'text-json-literal' : undefined;
}

/** Highlights JSON with the colours of `JsonTree`, and changes no character. */
export const ColouredJson = memo(function ColouredJson({ text }: { text: string }) {
  if (text.length > MAX_COLOURED_LENGTH) return text;
  const pieces: ReactNode[] = [];
  let written = 0;
  for (let start = skipSpace(text, 0); start < text.length; ) {
    const end = endOfToken(text, start);
    const next = skipSpace(text, end);
    const token = text.slice(start, end);
    const colour = colourOf(token, text.charAt(next));
    if (colour) {
      pieces.push(
        text.slice(written, start),
        <span key={start} className={colour}>
          {token}
        </span>,
      );
      written = end;
    }
    start = next;
  }
  return [...pieces, text.slice(written)];
});
