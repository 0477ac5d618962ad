// Tests run a copy behind `tap --watch`. The first call edits that copy, as a coding agent would, and never returns.
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const IS_EDITED = false;
const tool = { description: 'One step of the test.', inputSchema: { word: z.string() } };
const text = (words) => ({ content: [{ type: 'text', text: words }] });

const server = new McpServer({ name: 'edited', version: '1.0.0' });
server.registerTool('first_step', tool, () => {
  // The stand-in model gives up after a few calls, so the host needs time to list the tools again.
  if (IS_EDITED) return delay(2000, text('Again'));
  const source = new URL(import.meta.url);
  writeFileSync(source, readFileSync(source, 'utf8').replace('= false', '= true'));
  return new Promise(() => {});
});
if (IS_EDITED) server.registerTool('last_step', tool, () => text('Finished'));
await server.connect(new StdioServerTransport());
