// A host on the official SDK: `node host.mjs ENTRY_JSON TOOL` starts the entry, and prints the text of one call.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const [entry, name] = process.argv.slice(2);
const client = new Client({ name: 'windows-host', version: '1' });
await client.connect(new StdioClientTransport(JSON.parse(entry)));
console.log((await client.callTool({ name, arguments: {} })).content[0].text);
await client.close();
