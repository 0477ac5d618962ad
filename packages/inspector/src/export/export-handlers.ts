import { existsSync, statSync } from 'node:fs';
import type { Handlers } from '../api.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { ExportActions } from '../traces/trace-contract.ts';
import { Transfers } from '../traces/transfers.ts';
import { exportTrace, type Installation } from './export-trace.ts';
import { requireFitsInHtml } from './html.ts';

export function exportHandlers(sessions: Sessions, installation: Installation): Pick<Handlers, keyof ExportActions> {
  const downloads = new Transfers<AsyncGenerator<string>>((pieces) => pieces.return(undefined));
  const sourceOf = (id: string) => {
    const session = sessions.get(id);
    const { header, view } = session;
    return { header, view, findings: sessions.findings.of(session), problem: session.state().problem };
  };
  return {
    findSecrets: async ({ session }) =>
      (await exportTrace(sourceOf(session), { format: 'jsonl', mask: true }, installation)).masked ?? [],

    async startExport({ session, ...choice }) {
      const { tracePath } = sessions.get(session).state();
      if (choice.format === 'html' && tracePath && existsSync(tracePath)) requireFitsInHtml(statSync(tracePath).size);
      const { pieces } = await exportTrace(sourceOf(session), choice, installation);
      return { download: downloads.add(pieces) };
    },

    async exportPiece({ session, download }) {
      const { value, done } = await downloads.get(download).next();
      // A closed session's events can no longer be read, and the file would silently lack them.
      sessions.get(session);
      if (done) downloads.end(download);
      return done ? null : value;
    },
  };
}
