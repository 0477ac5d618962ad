// nginx from conda-forge, and the Python SDKs for the servers behind it.
import { existsSync, readdirSync } from 'node:fs';
import { inCache, run } from '../../../scripts/field.mjs';
import '../python/install.mjs';

const [VERSION, prefix] = ['1.31.1', inCache('nginx')];

if (!existsSync(prefix) || !readdirSync(`${prefix}/conda-meta`).some((name) => name.startsWith(`nginx-${VERSION}-`))) {
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', `nginx=${VERSION}`]);
}
