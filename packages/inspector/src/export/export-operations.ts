import { existsSync, statSync } from 'node:fs';
import * as v from 'valibot';
import type { Inspector } from '../inspector.ts';
import { flag, text, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { EXPORT_FORMATS, type ExportChoice } from '../traces/trace-contract.ts';
import { type Export, exportTrace } from './export-trace.ts';
import { requireFitsInHtml } from './html.ts';

/** Each answer costs a round trip, so it joins several pieces. */
const ANSWER_LENGTH = 500_000;

/** Empty after the last piece. */
async function nextAnswer(pieces: AsyncIterator<string>): Promise<string> {
  let answer = '';
  while (answer.length < ANSWER_LENGTH) {
    const { value, done } = await pieces.next();
    if (done) break;
    answer += value;
  }
  return answer;
}

function exportSession({ sessions, options }: Inspector, id: string, choice: ExportChoice): Promise<Export> {
  const session = sessions.get(id);
  const { header, view, findings } = session;
  const { tracePath, problem } = session.state();
  if (choice.format === 'html' && tracePath && existsSync(tracePath)) requireFitsInHtml(statSync(tracePath).size);
  return exportTrace({ header, view, findings, problem }, choice, options.environment);
}

export const exportOperations = {
  /** What an export would mask. */
  findSecrets: operation(
    { session: text },
    async (inspector: Inspector, { session }) =>
      (await exportSession(inspector, session, { format: 'jsonl', mask: true })).masked ?? [],
  ),

  startExport: operation(
    { session: text, format: v.picklist(EXPORT_FORMATS), mask: flag },
    async (inspector: Inspector, { session, ...choice }) => ({
      download: inspector.downloads.add((await exportSession(inspector, session, choice)).pieces),
    }),
  ),

  /** The next piece of the file's text, or null after the last. */
  exportPiece: operation(
    { session: text, download: wholeNumber },
    async ({ sessions, downloads }: Inspector, { session, download }): Promise<string | null> => {
      const answer = await nextAnswer(downloads.get(download));
      // Throws for a closed session: its events can no longer be read, and the file would silently lack them.
      sessions.get(session);
      if (!answer) downloads.end(download);
      return answer || null;
    },
  ),
};
