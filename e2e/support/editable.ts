import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { inRepo, tempDir } from './paths.ts';

/** A copy of a server in a folder of its own. */
export function editableCopy(original = inRepo('e2e/servers/editable-server.mjs')) {
  const cwd = tempDir();
  const name = basename(original);
  const path = join(cwd, name);
  writeFileSync(path, readFileSync(original));

  /** Replaces each key with its value, and saves as most editors do: to another file, which then takes its place. */
  function edit(replacements: Record<string, string>) {
    let text = readFileSync(path, 'utf8');
    for (const [old, now] of Object.entries(replacements)) {
      if (!text.includes(old)) throw new Error(`${name} has no ${old}`);
      text = text.replace(old, () => now);
    }
    writeFileSync(`${path}.saving`, text);
    renameSync(`${path}.saving`, path);
  }
  return { cwd, name, path, edit };
}
