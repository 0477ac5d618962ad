#!/usr/bin/env node
// MCP Apps on the official SDK, in either era: one tool for each view in apps/views.mjs.
// Its arguments are the origins of two loopback listeners: one that views do not declare, and one that they do.
// With --only-if-declared after them, tools name their views only to a client that declares the extension.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { viewsFor } from './apps/views.mjs';

const [undeclared, declared, onlyIfDeclared] = process.argv.slice(2);
const says = (text) => ({ content: [{ type: 'text', text }] });

function build() {
  const server = new McpServer({ name: 'apps-server', version: '1.0.0' }, { instructions: 'Each tool shows a view.' });
  const addTool = (name, _meta, text = `${name} was called`) =>
    server.registerTool(
      name,
      { description: `The ${name} tool of this server.`, _meta: onlyIfDeclared && !isDeclared ? undefined : _meta },
      () => says(text),
    );

  for (const [name, view] of Object.entries(viewsFor({ undeclared, declared }))) {
    const { html, ui, text, mimeType = 'text/html;profile=mcp-app' } = view;
    const uri = `ui://apps/${name}.html`;
    addTool(name, { ui: { resourceUri: uri } }, text);
    server.registerResource(name, uri, { mimeType }, () => ({
      contents: [{ uri, mimeType, text: html, _meta: { ui } }],
    }));
  }
  addTool('missing_view', { 'ui/resourceUri': 'ui://apps/missing.html' });
  addTool('misplaced_link', { ui: { resource_uri: 'ui://apps/healthy.html' } });
  addTool('chatgpt_only', { 'openai/outputTemplate': 'ui://apps/healthy.html' });
  addTool('csp_on_tool', { ui: { resourceUri: 'ui://apps/healthy.html', csp: { connectDomains: [undeclared] } } });
  addTool('for_model', { ui: { visibility: ['model'] } });
  addTool('for_app', { ui: { visibility: ['app'] } });
  return server;
}

let isDeclared = false;
if (onlyIfDeclared)
  process.stdin.prependListener('data', (chunk) => (isDeclared ||= chunk.includes('io.modelcontextprotocol/ui')));

serveStdio(build, { legacy: 'serve' });
