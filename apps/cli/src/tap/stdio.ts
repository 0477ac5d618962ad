import { constants } from 'node:os';
import { resolve } from 'node:path';
import { serverEnvironment } from '@mcp-inspect/client';
import { translate } from '@mcp-inspect/i18n/translate';
import type { CommandTarget } from '@mcp-inspect/protocol';
import { failureText } from '@mcp-inspect/protocol';
import { StdioTap } from '@mcp-inspect/tap';
import { CommandError, EXIT } from '../exit.ts';
import { flushOutput } from '../output/terminal.ts';
import { TapRecording } from './tap-recording.ts';

/** These signals cannot end this process: Node ignores SIGPIPE, and starts its debugger on SIGUSR1. */
const NON_FATAL_SIGNALS = ['SIGPIPE', 'SIGUSR1'];

const flushed = (stream: NodeJS.WriteStream) => new Promise((done) => stream.write('', done));

/** Runs a stdio tap, then exits with the server's exit code or signal. With `watch`, it runs until the host leaves. */
export async function tapCommand(given: CommandTarget, trace?: string, watch?: string[]): Promise<void> {
  const target = { ...given, cwd: resolve(given.cwd ?? '.') };
  const recording = new TapRecording(target, trace, { ...target, env: serverEnvironment(target) });
  void recording.announce();
  const ending = watch
    ? await (await import('./watch.ts')).runWatchingTap(target, recording.tapSession, watch)
    : await new StdioTap(target, recording.tapSession, process).run();
  recording.end();
  if ('kind' in ending) throw new CommandError(`mcp-inspect tap: ${translate(failureText(ending))}`, EXIT.connection);
  flushOutput();
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  const { code, signal } = ending;
  if (signal && !NON_FATAL_SIGNALS.includes(signal)) process.kill(process.pid, signal);
  process.exit(signal ? 128 + constants.signals[signal] : code);
}
