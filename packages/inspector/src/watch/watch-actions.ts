import type { LiveActions } from '../sessions/session-actions.ts';
import type { WatchActions } from './watch-contract.ts';

export const watchActions: LiveActions<WatchActions> = {
  watch: ({ watch }, { isOn }) => watch.turn(isOn),

  rerunOnRestart(session, { entry, row }) {
    if (row === undefined) session.reruns.rows.delete(entry);
    else if (session.draftOf(row)) session.reruns.rows.set(entry, row);
    else throw new Error('Only a request of ours can be run again.');
    session.changed('now');
  },
};
