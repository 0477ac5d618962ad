import { formatPath, type JsonPath } from '@mcp-inspect/json/path';
import { clip } from '@mcp-inspect/json/text';

/** A server's text inside a message. */
export const quoted = (text: string, length = 80): string => `"${clip(text, length)}"`;

/** A path inside a message, where backticks mark code. */
export const at = (path: JsonPath): string => `\`${clip(formatPath(path), 160)}\``;

/** "a", "a and b", "a, b and c". */
export const inWords = (items: string[]): string =>
  [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and ');

export const SDK_REJECTS = 'A host built on the TypeScript SDK will reject this.';
