#!/usr/bin/env node
// A dependency-free stdio MCP server that misbehaves on request.
//
//   node faulty-server.mjs [FLAG]... [anything else, for the `environment` tool to report]
//
// A fault in one call is a tool: see faulty/tools.mjs. A fault in starting, negotiating or listing is a flag: see
// faulty/flags.mjs. With no flag the server opens with `initialize`, refuses `server/discover`, and lists cleanly.
import { createInterface } from 'node:readline';
import { activeFlags } from './faulty/flags.mjs';
import { tools } from './faulty/tools.mjs';
import { answers, connection, fail, reply } from './faulty/wire.mjs';

const REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];

const server = {
  info: { name: 'faulty-server', version: '1.0.0' },
  instructions: 'Each tool misbehaves in the way that its description says.',
  capabilities: { tools: {} },
  tools: Object.entries(tools).map(([name, { description, properties = {}, outputSchema }]) => ({
    name,
    description,
    inputSchema: { type: 'object', properties },
    outputSchema,
  })),
  revision: (offered) => (REVISIONS.includes(offered) ? offered : REVISIONS[0]),
  methods: {
    initialize({ id, params }) {
      connection.era = 'legacy';
      const { info: serverInfo, capabilities, instructions } = server;
      reply(id, { protocolVersion: server.revision(params.protocolVersion), capabilities, serverInfo, instructions });
    },
    ping: ({ id }) => reply(id, {}),
    'tools/list': ({ id }) => reply(id, { tools: server.tools }),
    'tools/call'({ id, params, line }) {
      if (!Object.hasOwn(tools, params.name)) return fail(id, -32602, `Unknown tool: ${params.name}`);
      tools[params.name].call({ id, line, args: params.arguments ?? {}, progressToken: params._meta?.progressToken });
    },
  },
  handle(request) {
    if (Object.hasOwn(server.methods, request.method)) server.methods[request.method](request);
    else fail(request.id, -32601, `Method not found: ${request.method}`);
  },
};

function receive(line) {
  let message;
  try {
    message = JSON.parse(line);
  } catch {
    return fail(null, -32700, 'Parse error');
  }
  const { id, method, params } = message ?? {};
  if (method === undefined) answers.emit(`id:${id}`, line);
  else if (id !== undefined) server.handle({ id, method, params: params ?? {}, line });
}

process.stdout.on('error', () => process.exit(0)); // The client hung up in the middle of a reply.
for (const apply of activeFlags(process.argv.slice(2))) await apply(server);
for await (const line of createInterface({ input: process.stdin })) receive(line);
