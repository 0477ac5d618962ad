import type { RequestDraft } from '@mcp-inspect/inspector/contract';
import { describeTarget } from '@mcp-inspect/protocol/target';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { openInForm } from '../../data/open-in-form.ts';
import { showSession } from '../../data/route.ts';
import { useSession, useSessionCall } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { attempt } from '../../ui/toasts.tsx';

/** Stands for Run in a tap's form: we never speak on the host's own connection. */
export function OwnSessionButton({ request }: { request?: RequestDraft }) {
  const call = useSessionCall();
  const { target, tap } = useSession();
  const [isAsking, setAsking] = useState(false);
  if (!target || !tap) return null;
  const move = () =>
    attempt(async () => {
      const { session } = await call('startOwnSession', {});
      showSession(session);
      if (request) openInForm({ session, ...request });
    });
  const isUrl = 'url' in target;
  const start = (
    <Button variant="primary" icon={Play} onClick={move}>
      {isUrl ? 'Connect' : 'Start the server'}
    </Button>
  );
  let setting = tap.knowsEnvironment
    ? 'It gets the variables that the host gave it.'
    : 'It gets this terminal’s variables, as a trace does not hold the host’s.';
  if (isUrl) setting = 'The host’s credentials are not used.';
  return (
    <>
      <Button variant="primary" disabled={!request} onClick={tap.ownSession ? move : () => setAsking(true)}>
        Try it yourself
      </Button>
      {isAsking && (
        <Dialog title="Start a session of our own" actions={start} onClose={() => setAsking(false)}>
          <p>
            {isUrl ? 'This connects to the server as a second client.' : 'This starts a second copy of the server.'}
          </p>
          <p className="wire rounded-md bg-hover p-2">
            {describeTarget(target)}
            {!isUrl && target.cwd && `\nin ${target.cwd}`}
          </p>
          <p className="text-muted">{setting} The call opens in its form, and is sent when you press Run.</p>
        </Dialog>
      )}
    </>
  );
}
