import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CliOptions, runCli } from './cli.ts';
import { tempDir } from './paths.ts';

/** The events of a trace file, without its header. */
export const readEvents = (path: string) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));

/** Runs a headless command with --trace, and adds what it recorded to its outcome. */
export async function runTraced([command = '', ...args]: readonly string[], options?: CliOptions) {
  const path = join(tempDir(), 'trace.jsonl');
  const outcome = await runCli([command, '--trace', path, ...args], options);
  const events = readEvents(path);
  const textsFrom = (side: string): string[] =>
    events.filter(({ type, from }) => type === 'frame' && from === side).map(({ text }) => text);
  const sent = textsFrom('client').map((text) => JSON.parse(text));
  return { ...outcome, path, events, sent, received: textsFrom('server') };
}
