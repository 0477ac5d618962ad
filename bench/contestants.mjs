import { join } from 'node:path';
import { root } from '../scripts/steps.mjs';

const folder = join(root, '.cache/official');

export const OFFICIAL = {
  spec: '@modelcontextprotocol/inspector@2.12.0',
  folder,
  cli: join(folder, 'node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js'),
  mcpdo: join(folder, 'node_modules/@modelcontextprotocol/inspector/clients/mcpdo/build/mcp-bin.js'),
};
export const OURS = { cli: join(root, 'dist/cli.js') };
export const FLOOR = { cli: join(root, 'bench/floor.mjs') };
export const STATIC_PAGE = { cli: join(root, 'bench/static-page.mjs') };
export const LOAD_SERVER = [process.execPath, join(root, 'e2e/servers/load-server.mjs')];
