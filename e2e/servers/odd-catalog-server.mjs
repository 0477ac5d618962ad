// A stdio server whose lists are faulty, and whose tools return awkward media.
import { randomBytes } from 'node:crypto';
import { createInterface } from 'node:readline';
import { fail, reply } from './faulty/wire.mjs';

/** An uncompressed BMP of noise. */
function bitmap(side) {
  const header = Buffer.alloc(54);
  header.write('BM');
  const fields = { 2: 54 + side * side * 3, 10: 54, 14: 40, 18: side, 22: side, 26: 1 + (24 << 16) };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, randomBytes(side * side * 3)]).toString('base64');
}

const image = (mimeType, data) => ({ type: 'image', mimeType, data });
const textBlob = (bytes) => ({
  type: 'resource',
  resource: { uri: 'note://1', mimeType: 'text/plain', blob: bytes.toString('base64') },
});
const svg = (padding) =>
  btoa(
    `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><script>top.injected=1</script>${' '.repeat(padding)}</svg>`,
  );
const CONTENT = {
  large_image: () => [image('image/bmp', bitmap(Number(process.argv[2] ?? 1000)))],
  scripted_svg: () => [image('image/svg+xml', svg(0)), image('image/svg+xml', svg(300_000))],
  broken_image: () => [image('image/png', 'bm90IGEgUE5H')],
  text_blobs: () => [textBlob(Buffer.from('<b>你好</b>')), textBlob(Buffer.from('c4e3bac3', 'hex'))],
  many_blocks: () => Array.from({ length: 30 }, (_, index) => ({ type: 'text', text: `block ${index + 1}.` })),
};

const inputSchema = { type: 'object' };
const tools = [
  { name: 'twin', description: 'The elder twin.', inputSchema },
  { name: 'twin', description: 'The younger twin.', inputSchema },
  { description: 'It has no name.' },
  null,
  ...Object.keys(CONTENT).map((name) => ({ name, inputSchema })),
];

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  if (method === 'initialize') {
    const serverInfo = { name: 'odd-catalog', version: '1.0.0' };
    reply(id, { protocolVersion: params.protocolVersion, capabilities: { tools: {}, prompts: {} }, serverInfo });
  } else if (method === 'tools/list') reply(id, { tools });
  else if (method === 'tools/call') reply(id, { content: CONTENT[params.name]?.() ?? [] });
  else if (method === 'prompts/list') fail(id, -32603, 'The prompt folder is missing');
  else fail(id, -32601, 'Method not found');
}
