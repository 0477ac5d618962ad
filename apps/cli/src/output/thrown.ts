import { lastStackOf, outputText, thrownIn, thrownLines } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { readCallOutput, type TraceView } from '@mcp-inspect/trace';
import { LAST_LINES, MAX_LINE_LENGTH } from './server-output.ts';
import { printStderr } from './terminal.ts';

/**
 * Sums up the stack trace of the call that event `seq` ended. The trace itself was printed when it came. With `quiet` nothing was, so
 * without a stack trace the call's last lines are printed, which may hold the cause.
 */
export function printThrown(view: Pick<TraceView, 'conversation' | 'store'>, seq: number, quiet = false): void {
  const row = view.conversation.rows.rowOf(seq);
  const output = readCallOutput(view, row, maskGivenSecrets);
  const stack = lastStackOf(output);
  if (stack) {
    const lines = thrownLines(thrownIn(stack, maskGivenSecrets));
    printStderr([t('The server printed this error during the call:'), ...lines].join('\n  '), 'red');
  } else if (quiet && output.items.length > 0) {
    const lines = outputText(output, maskGivenSecrets)?.split('\n') ?? [];
    const last = lines.slice(-LAST_LINES).map((line) => clip(line, MAX_LINE_LENGTH));
    printStderr([t("The server's last output during the call:"), ...last].join('\n  '));
  }
}
