import { KeyRound, ShieldOff } from 'lucide-react';
import { useSessionValue } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { showFlow } from './buttons.tsx';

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
