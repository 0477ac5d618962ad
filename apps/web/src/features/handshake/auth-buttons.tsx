import { KeyRound, LogOut, Route, ShieldOff } from 'lucide-react';
import { navigate } from '../../data/route.ts';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';

export const showFlow = (): void => navigate({ tab: 'handshake', item: 'Authorization' });

export function FlowButton() {
  if (!useSessionValue(({ overview }) => overview.auth !== undefined)) return null;
  return (
    <Button variant="quiet" icon={Route} onClick={showFlow}>
      Show the sign-in steps
    </Button>
  );
}

export function SignOutButton() {
  const call = useSessionCall();
  if (!useSessionValue(({ live, overview }) => live !== undefined && overview.auth?.token !== undefined)) return null;
  return (
    <Button
      icon={LogOut}
      title="Forget this server's tokens, and connect again"
      onClick={() => attempt(() => call('signOut', {}))}
    >
      Sign out
    </Button>
  );
}

/** How a remote server is reached, in view on every tab. */
export function RemoteMarks() {
  const isUnchecked = useSessionValue(
    ({ target }) => target !== undefined && 'url' in target && target.insecure === true,
  );
  const issuer = useSessionValue(({ overview }) => overview.auth?.token?.issuer);
  return (
    <>
      {isUnchecked && (
        <Badge tone="warn" title="Anyone on the way could pose as this server. A CA file is the safe way to trust it.">
          <ShieldOff size={12} aria-hidden /> Certificate not checked
        </Badge>
      )}
      {issuer && (
        <Button variant="quiet" icon={KeyRound} title={`The token from ${issuer}`} onClick={showFlow}>
          Signed in
        </Button>
      )}
    </>
  );
}
