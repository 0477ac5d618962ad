import { UserError } from '@mcp-inspect/i18n';
import { translate } from '@mcp-inspect/i18n/translate';
import type { Failure } from '@mcp-inspect/protocol';

export const EXIT = { ok: 0, usage: 1, auth: 3, connection: 4, answer: 5, fault: 6, waiting: 7 } as const;

/** Ends the command with a message for the user and no stack trace. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.usage,
  ) {
    super(message);
  }
}

/** Returns undefined for an unexpected error. That is a bug, so the caller should let its stack trace be printed. */
export function asCommandError(error: unknown): CommandError | undefined {
  if (error instanceof UserError) return new CommandError(translate(error.text));
  return error instanceof CommandError ? error : undefined;
}

export function exitCodeOfCall({ kind }: Failure): number {
  if (kind === 'auth') return EXIT.auth;
  return kind === 'refused' || kind === 'http' ? EXIT.answer : EXIT.connection;
}

/** On Windows, closing the console sends SIGHUP, and Ctrl-Break sends SIGBREAK. */
const SIGNAL_NUMBERS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15, SIGBREAK: 21 };
/** One signal may arrive twice: from the terminal, and passed on by npx. */
const DUPLICATE_SIGNAL_MS = 250;

/** Cleans up on a signal, then exits. A second signal exits at once, which kills any remaining child processes. */
export function cleanUpOnSignal(cleanUp: () => Promise<unknown>): void {
  let firstAt: number | undefined;
  for (const [signal, number] of Object.entries(SIGNAL_NUMBERS)) {
    process.on(signal, async () => {
      const isFirst = firstAt === undefined;
      firstAt ??= performance.now();
      if (!isFirst && performance.now() - firstAt < DUPLICATE_SIGNAL_MS) return;
      process.once('exit', () => {
        process.exitCode = 128 + number;
      });
      if (isFirst) await cleanUp();
      process.exit();
    });
  }
}
