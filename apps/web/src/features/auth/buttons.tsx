import { LogOut, Route } from 'lucide-react';
import { navigate } from '../../data/route.ts';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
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
