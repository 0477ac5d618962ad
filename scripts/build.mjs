// Builds the published package into dist/: the binary, the demo server, the page and the licence notices.
import { chmodSync, copyFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build as bundle } from 'rolldown';
import { build as buildPage } from 'vite';
import { bundleOptions } from './bundle-options.mjs';
import { root } from './steps.mjs';

// An install from git builds in the user's environment, where another value would bundle React's development build.
process.env.NODE_ENV = 'production';

const dist = join(root, 'dist');

function licenceNotice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `## ${name} - ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : ''}\n`;
}

function writeLicences(chunks) {
  const modules = chunks.flatMap(({ moduleIds = [] }) => moduleIds);
  const folders = modules.flatMap((path) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map(licenceNotice);
  const path = join(dist, 'THIRD-PARTY-LICENSES.md');
  renameSync(join(dist, 'web/licenses.md'), path);
  writeFileSync(path, `\n${notices.join('\n')}`, { flag: 'a' });
}

rmSync(dist, { recursive: true, force: true });
const [{ output }] = await Promise.all([
  bundle(bundleOptions({ minify: true })),
  buildPage({ root: join(root, 'apps/web'), logLevel: 'warn' }),
  buildPage({
    root: join(root, 'apps/web'),
    configFile: join(root, 'apps/web/vite.viewer.config.ts'),
    logLevel: 'warn',
  }),
]);
writeLicences(output);
// npm sets this only when it links, and the link outlives a rebuild.
chmodSync(join(dist, 'cli.js'), 0o755);
copyFileSync(join(root, 'packages/calls/calls.schema.json'), join(dist, 'calls.schema.json'));
