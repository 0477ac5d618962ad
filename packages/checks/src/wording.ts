import { msg } from '@mcp-inspect/i18n';
import { clip, formatPath, type JsonPath } from '@mcp-inspect/json';

/** Shortens and quotes a server's text, for use as a message's parameter. */
export const quoted = (text: string, length = 80): string => `"${clip(text, length)}"`;

/** Shortens a path and marks it as code, for use as a message's parameter. */
export const quotedPath = (path: JsonPath): string => `\`${clip(formatPath(path), 160)}\``;

export const SDK_REJECTS = msg('check.sdk.rejects', 'A host built on the TypeScript SDK will reject this.');
