import { msg, verbatim } from '@mcp-inspect/i18n';
import { LATEST_LEGACY_REVISION } from '@mcp-inspect/protocol';
import type { Source } from './finding.ts';

/** A section of the specification: `spec('Transports: stdio', 'basic/transports#stdio')`. */
export const spec = (title: string, page: string, revision = LATEST_LEGACY_REVISION): Source => ({
  title: verbatim(`MCP ${revision}, ${title}`),
  url: `https://modelcontextprotocol.io/specification/${revision}/${page}`,
});

export const SDK: Source = {
  title: verbatim('TypeScript SDK 1.32, 2.6'),
  url: 'https://github.com/modelcontextprotocol/typescript-sdk',
};

/** For hints, which no specification or host demands. */
export const ADVICE: Source = { title: msg('check.source.advice', 'Design advice') };
