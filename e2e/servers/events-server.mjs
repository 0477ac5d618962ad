// The Events extension as the official SDK implements it. Its tools make things happen.
//   --http          serve Streamable HTTP on a free loopback port
//   --trust ORIGIN  deliver webhooks to this origin
//   --ttl MS        the lifetime of a webhook subscription
//   --edited        a later version, with other event types
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { EventsError, EventsExtension } from '@modelcontextprotocol/server/ext/events';
import { nodeWebhookSender } from '@modelcontextprotocol/server/ext/events/node';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const { values } = parseArgs({
  options: {
    http: { type: 'boolean' },
    trust: { type: 'string', multiple: true },
    ttl: { type: 'string', default: '60000' },
    edited: { type: 'boolean' },
  },
});

const events = new EventsExtension({
  webhookTtlMs: Number(values.ttl),
  webhookSender: nodeWebhookSender(),
  getPrincipal: () => 'tester',
  trustedOrigins: values.trust,
  heartbeatMs: 1000,
  checkIntervalMs: 1000,
  defaultNextPollMs: 1000,
});

const severity = z.enum(['P1', 'P2', 'P3']);
const incidents = events.registerEvent('incident.created', {
  description: 'Fires when someone opens an incident.',
  emitOnly: true,
  inputSchema: z.object({
    severity: severity.optional().describe('Only incidents of this severity.'),
    region: z.string().optional().meta({ 'x-mcp-header': 'Region' }),
  }),
  payloadSchema: z.object({ title: values.edited ? z.number() : z.string(), severity }),
  match: (_context, { data }, args) => !args.severity || data.severity === args.severity,
  ...(values.edited && { delivery: { poll: false } }),
});

let ticks = 0;
events.registerEvent(values.edited ? 'clock.tocked' : 'clock.ticked', {
  description: 'Fires each time that the server looks at its clock.',
  payloadSchema: z.object({ tick: z.number() }),
  check(_context, _args, cursor) {
    const tick = cursor === null ? ticks : Number(cursor) + 1;
    ticks = Math.max(ticks, tick);
    return { events: cursor === null ? [] : [{ eventId: `tick-${tick}`, data: { tick } }], cursor: String(tick) };
  },
});

const done = { content: [{ type: 'text', text: 'Done.' }] };

function makeServer() {
  const server = new McpServer({ name: 'pager', version: '1.0.0' }, { extensions: [events] });
  const inputSchema = z.object({ title: z.string(), severity: severity.default('P1') });
  server.registerTool('open_incident', { description: 'Opens an incident.', inputSchema }, async (data) => {
    await incidents.emit({ data });
    return done;
  });
  server.registerTool('revoke', { description: 'Ends every subscription to incidents.' }, async () => {
    await incidents.terminate(new EventsError('forbidden', 'Access revoked'));
    return done;
  });
  server.registerTool('crash', { description: 'Ends the process.' }, () => process.exit(3));
  return server;
}

if (values.http) {
  const listener = createServer(toNodeHandler(createMcpHandler(makeServer)));
  listener.listen(0, '127.0.0.1', () => console.error(`Listening on http://127.0.0.1:${listener.address().port}/mcp`));
} else serveStdio(makeServer);
