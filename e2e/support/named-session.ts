import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type CliOptions, runCli, startCli } from './cli.ts';
import { tempDir } from './paths.ts';

/** Runs `session start NAME …`, and stops the session after the test. `run` and `start` add `--session NAME`. */
export async function startSession(args: readonly string[], options: CliOptions & { name?: string } = {}) {
  const { name = 'dev', home = tempDir() } = options;
  const cli = (words: string[], more: Parameters<typeof runCli>[1] = {}) => runCli(words, { home, ...more });
  onTestFinished(async () => void (await cli(['session', 'stop', name])));
  const started = await runCli(['session', 'start', name, '--port', '0', ...args], { ...options, home });
  return {
    started,
    home,
    recordPath: join(home, 'sessions', `session-${name}.json`),
    cli,
    run: (words: string[], more?: Parameters<typeof runCli>[1]) => cli([...words, '--session', name], more),
    start: (words: string[]) => startCli([...words, '--session', name], { home }),
    status: async () => JSON.parse((await cli(['session', 'list', '--json'])).stdout).sessions[0],
  };
}
