import { t, translate } from '@mcp-inspect/i18n/translate';
import { ShieldCheck } from 'lucide-react';
import { useCanSend, useDisabledReason, useSessionCall, useSessionId } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { Button } from '../../ui/button.tsx';
import { Spinner } from '../../ui/notice.tsx';
import { attempt, toast } from '../../ui/toasts.tsx';

/** The run goes on while another tab is shown. */
const runs = sessionStore<{ running?: { uri?: string } }>({});

/** Reads every file of one skill or, with no `uri`, of all. */
export function VerifyButton({ uri, className }: { uri?: string; className?: string }) {
  const [call, session, canSend, reason] = [useSessionCall(), useSessionId(), useCanSend(), useDisabledReason()];
  const running = runs.useValue((state) => state.running);
  const isOwnRun = running !== undefined && running.uri === uri;

  async function verify() {
    if (runs.get(session).running) return;
    runs.set(session, { running: { uri } });
    const stopped = await attempt(() => call('verifySkills', { uri }));
    runs.set(session, { running: undefined });
    if (stopped) toast(translate(stopped), { failed: true });
  }

  return (
    <Button
      icon={isOwnRun ? undefined : ShieldCheck}
      className={className}
      disabled={!canSend}
      aria-busy={isOwnRun}
      title={reason ?? t('Read each file, and compare it with the manifest')}
      onClick={verify}
    >
      {isOwnRun && <Spinner />}
      {uri === undefined ? t('Verify all') : t('Verify')}
    </Button>
  );
}
