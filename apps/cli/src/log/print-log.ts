import { t } from '@mcp-inspect/i18n/translate';
import { type LogPage, perform, readEvent, readLog } from '@mcp-inspect/inspector';
import type { TraceView } from '@mcp-inspect/trace';
import type { OutputOptions } from '../output/bounds.ts';
import { print, printJson, printStderr } from '../output/terminal.ts';
import { formatEvent } from './format-event.ts';
import { formatRow, rowToJson } from './format-rows.ts';

export interface LogOptions extends OutputOptions {
  filter?: string;
  since?: number;
  event?: number;
}

const MAX_ROWS = 50;

function describePage({ rows, matching, lastSeq }: LogPage, since: number | undefined): string {
  const [shown, next = 0] = [rows.length, rows.at(-1)?.seq];
  if (matching === 0) return t('No row matches. The last event is {lastSeq}.', { lastSeq });
  if (shown === matching)
    return t('--event SEQ shows the exact text of a row, and --since {lastSeq} what comes later.', { lastSeq });
  return since === undefined
    ? t(
        'These are the last {shown} of {matching, number} rows. Narrow them with --filter, start at the first with --since 0, or add --full.',
        { shown, matching },
      )
    : t('These are the first {shown} of {matching, number} rows. Go on with --since {next}, or add --full.', {
        shown,
        matching,
        next,
      });
}

export async function printLog(view: TraceView, options: LogOptions): Promise<void> {
  const { json, full, filter = '', since } = options;
  if (options.event !== undefined) {
    const found = perform(readEvent, view, { seq: options.event });
    const { event, counterparts, rows } = found;
    if (json) printJson(JSON.stringify({ event, counterparts, rows: rows.map(rowToJson) }));
    else print(formatEvent(found, full));
    return;
  }
  const page = await perform(readLog, view, { filter, since, most: json || full ? undefined : MAX_ROWS });
  const { rows, matching, lastSeq } = page;
  if (json) return printJson(JSON.stringify({ rows: rows.map(rowToJson), lastSeq }));
  const seqWidth = String(rows.at(-1)?.seq).length;
  if (rows.length > 0) print(rows.map((row) => formatRow(row, seqWidth)).join('\n'));
  if (!options.quiet || rows.length < matching) printStderr(describePage(page, since), 'dim');
}
