// A host on the official SDK. `node host.mjs ENTRY_JSON TOOL [LAST]` starts the entry, and prints the text of a call.
// With LAST, it goes on calling until the text has that in it.
import { setTimeout as delay } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const [entry, name, last = ''] = process.argv.slice(2);
const client = new Client({ name: 'windows-host', version: '1' });
await client.connect(new StdioClientTransport(JSON.parse(entry)));
for (;;) {
  const text = await client.callTool({ name, arguments: { name: '小明' } }).then(
    ({ content }) => content[0].text,
    // A restart may cut a call short.
    (error) => (last ? error.message : Promise.reject(error)),
  );
  console.log(text);
  if (text.includes(last)) break;
  await delay(300);
}
await client.close();
