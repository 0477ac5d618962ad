import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { folderWith } from './folders.ts';

const WAIT = `import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
while (!existsSync(new URL('open', import.meta.url))) await setTimeout(50);`;

/** The command of a Node server that does not begin to run until `open` is called. */
export function behindGate(script: string) {
  const folder = folderWith({ 'wait.mjs': WAIT });
  return {
    command: [process.execPath, '--import', pathToFileURL(join(folder, 'wait.mjs')).href, script],
    open: () => writeFileSync(join(folder, 'open'), ''),
  };
}
