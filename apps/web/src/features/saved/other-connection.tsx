// A saved call on another connection runs in a session of its own, which holds its log and its questions.
import { describeOtherConnection } from '@mcp-inspect/calls';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { useBackend } from '../../data/backend.ts';
import { showRow, showSession } from '../../data/route.ts';
import { useSessionValue } from '../../data/session.ts';
import { SessionScope } from '../../data/session-scope.tsx';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/notice.tsx';
import { ResultPane } from '../result/result-pane.tsx';

/** Undefined in a recording that does not say how the server was reached. */
export function useOtherConnectionText(name: string | undefined): string | undefined {
  const isProcess = useSessionValue(({ target }) => target && 'command' in target);
  return name && isProcess !== undefined ? translate(describeOtherConnection(name, isProcess)) : undefined;
}

export function OtherResult({ session, row }: { session: string; row: number }) {
  const isOpen = useBackend(({ app }) => app?.sessions.some(({ id }) => id === session));
  if (!isOpen)
    return <EmptyState title={t('Its connection was closed')}>{t('Run the call again to see its result.')}</EmptyState>;
  function showInLog() {
    showSession(session);
    showRow(row);
  }
  return (
    <SessionScope id={session}>
      <ResultPane row={row} onShowInLog={showInLog} />
    </SessionScope>
  );
}

/** Without this, a run would wait for a question or a sign-in that is not on screen. */
export function WaitingElsewhere({ sessions }: { sessions: string[] }) {
  const waiting = useBackend(
    ({ app }) =>
      app?.sessions.find(({ id, live, signIn }) => sessions.includes(id) && (signIn || live?.questions.length))?.id,
  );
  if (!waiting) return null;
  return (
    <div role="alert" className="caution flex items-center justify-between gap-2 pr-2">
      {t('Another connection waits for you.')}
      <Button onClick={() => showSession(waiting)}>{t('Show it')}</Button>
    </div>
  );
}
