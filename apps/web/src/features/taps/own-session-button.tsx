import { sentenceGap, t } from '@mcp-inspect/i18n/translate';
import type { RequestDraft } from '@mcp-inspect/inspector/contract';
import { describeTarget } from '@mcp-inspect/protocol';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { openInForm } from '../../data/open-in-form.ts';
import { showSession } from '../../data/route.ts';
import { useSession, useSessionCall } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { attempt } from '../../ui/toasts.tsx';

/**
 * Replaces the Run button while a tap is shown. It opens a separate session with the server, because mcp-inspect does
 * not send its own requests on the host's connection.
 */
export function OwnSessionButton({ request }: { request?: RequestDraft }) {
  const call = useSessionCall();
  const { target, tap } = useSession();
  const [isConfirming, setConfirming] = useState(false);
  if (!target || !tap) return null;
  const openSession = () =>
    attempt(async () => {
      const { session } = await call('startOwnSession', {});
      showSession(session);
      if (request) openInForm({ session, ...request });
    });
  const isHttp = 'url' in target;
  const start = (
    <Button variant="primary" icon={Play} onClick={openSession}>
      {isHttp ? t('Connect') : t('Start the server')}
    </Button>
  );
  let note = tap.knowsEnvironment
    ? t('It gets the environment variables that the host gave it.')
    : t('It gets this terminal’s environment variables, because the host’s are not in the trace.');
  if (isHttp) note = t('The host’s credentials are not used.');
  return (
    <>
      <Button variant="primary" disabled={!request} onClick={tap.ownSession ? openSession : () => setConfirming(true)}>
        {t('Try it yourself')}
      </Button>
      {isConfirming && (
        <Dialog title={t('Start a session of our own')} actions={start} onClose={() => setConfirming(false)}>
          <p>
            {isHttp
              ? t('This connects to the server as a second client.')
              : t('This starts a second copy of the server.')}
          </p>
          <p className="wire rounded-md bg-hover p-2">
            {describeTarget(target)}
            {!isHttp && target.cwd && `\n${t('in {folder}', { folder: target.cwd })}`}
          </p>
          <p className="text-muted">
            {note}
            {sentenceGap()}
            {t('The call opens in its form, and is sent when you press Run.')}
          </p>
        </Dialog>
      )}
    </>
  );
}
