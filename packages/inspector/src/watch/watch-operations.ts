import { msg, UserError } from '@mcp-inspect/i18n';
import { flag, optionalNumber, text } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { LiveSession } from '../sessions/live-session.ts';

export const watchOperations = {
  watch: operation({ isOn: flag }, ({ watch }: LiveSession, { isOn }) => watch.setEnabled(isOn)),

  /** Chooses the request to send again after each restart. Omit `row` to clear the choice for this entry. */
  rerunOnRestart: operation({ entry: text, row: optionalNumber }, (session: LiveSession, { entry, row }) => {
    if (row === undefined) session.reruns.rows.delete(entry);
    else if (session.draftOf(row)) session.reruns.rows.set(entry, row);
    else throw new UserError(msg('rerun.not-a-request', 'Only a request that mcp-inspect sent can be run again.'));
    session.changed('now');
  }),
};
