import { fileURLToPath } from 'node:url';
import { inCache, run } from '../../../scripts/field.mjs';

const cwd = fileURLToPath(new URL('.', import.meta.url));
// Without the commit's id in them, the programs are not linked again after every commit.
run('go', ['build', '-buildvcs=false', '-o', `${inCache('go')}/`, './...'], { cwd });
