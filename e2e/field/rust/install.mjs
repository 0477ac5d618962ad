import { fileURLToPath } from 'node:url';
import { inCache, run } from '../../../scripts/field.mjs';

const cwd = fileURLToPath(new URL('.', import.meta.url));
run('cargo', ['build', '--quiet', '--locked', '--target-dir', inCache('rust')], { cwd });
