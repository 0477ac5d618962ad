import { LATEST_LEGACY_REVISION } from '@mcp-inspect/trace/protocol';
import type { Source } from './finding.ts';

/** A section of the specification: `spec('Transports: stdio', 'basic/transports#stdio')`. */
export const spec = (title: string, page: string, revision = LATEST_LEGACY_REVISION): Source => ({
  title: `MCP ${revision}, ${title}`,
  url: `https://modelcontextprotocol.io/specification/${revision}/${page}`,
});
