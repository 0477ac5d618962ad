import { lastStackOf, thrownIn, thrownLines } from '@mcp-inspect/calls';
import { t } from '@mcp-inspect/i18n/translate';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { readCallOutput, type TraceView } from '@mcp-inspect/trace';
import { printStderr } from './terminal.ts';

/** Sums up the stack trace of the latest call. The trace itself was printed when it came. */
export function printThrown(view: Pick<TraceView, 'conversation' | 'store'>, method: string): void {
  const { rows } = view.conversation;
  let row = rows.count;
  while (row > 0 && rows.method(row) !== method) row--;
  const stack = lastStackOf(readCallOutput(view, row, maskGivenSecrets));
  if (!stack) return;
  const lines = thrownLines(thrownIn(stack, maskGivenSecrets));
  printStderr([t('The server printed this error during the call:'), ...lines].join('\n  '), 'red');
}
