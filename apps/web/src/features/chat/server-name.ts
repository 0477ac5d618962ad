import { useBackend } from '../../data/backend.ts';
import { duplicateNameNumber, sessionName } from '../../data/session-name.ts';

/** As in the header, with a number if an earlier session has the same name. */
export const useServerName = (id: string): string =>
  useBackend(({ app }) => {
    const session = app?.sessions.find((each) => each.id === id);
    if (!app || !session) return '';
    const number = duplicateNameNumber(session, app.sessions);
    return number > 1 ? `${sessionName(session)} #${number}` : sessionName(session);
  });
