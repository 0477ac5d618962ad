// The page with hot reload, in front of a proxy that restarts when its source changes. Arguments go to the binary.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { watch } from 'rolldown';
import { createServer } from 'vite';
import { bundleOptions } from './bundle-options.mjs';
import { root } from './steps.mjs';

const PROXY_PORT = '5199';
const token = randomBytes(24).toString('base64url');

await new Promise((built) => {
  watch(bundleOptions({ sourcemap: true })).on('event', ({ code, error }) => {
    if (code === 'ERROR') console.error(error.message);
    if (code === 'BUNDLE_END') built();
  });
});

const proxy = { '/socket': { target: `http://127.0.0.1:${PROXY_PORT}`, ws: true } };
// Vite would find a worker's libraries only at its first use, and reload the page then.
const optimizeDeps = { entries: ['index.html', 'src/**/*.worker.ts'] };
const page = await (await createServer({ root: join(root, 'apps/web'), server: { proxy }, optimizeDeps })).listen();

const given = process.argv.slice(2);
const args = ['--no-open', '--port', PROXY_PORT, ...(given.length > 0 ? given : ['--demo'])];
const binary = spawn(process.execPath, ['--watch', '--enable-source-maps', join(root, 'dist/cli.js'), ...args], {
  env: { ...process.env, MCP_INSPECT_TOKEN: token },
  stdio: ['ignore', 'ignore', 'inherit'],
});
binary.on('exit', (code) => process.exit(code ?? 0));
process.on('SIGTERM', () => binary.kill());

console.log(`${page.resolvedUrls.local[0]}#token=${token}`);
