import { clip } from '@mcp-inspect/trace/log/describe';

/** A server's text inside a message. */
export const quoted = (text: string, length = 80): string => `"${clip(text, length)}"`;
