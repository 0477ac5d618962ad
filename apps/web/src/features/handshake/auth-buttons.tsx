import { t } from '@mcp-inspect/i18n/translate';
import { KeyRound, LogOut, Route, ShieldOff } from 'lucide-react';
import { navigate } from '../../data/route.ts';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';

const showSignInSteps = (): void => navigate({ tab: 'handshake', item: 'Authorization' });

export function SignInStepsButton() {
  if (!useSessionValue(({ overview }) => overview.auth !== undefined)) return null;
  return (
    <Button variant="quiet" icon={Route} onClick={showSignInSteps}>
      {t('Show the sign-in steps')}
    </Button>
  );
}

export function SignOutButton() {
  const call = useSessionCall();
  if (!useSessionValue(({ live, overview }) => live !== undefined && overview.auth?.token !== undefined)) return null;
  return (
    <Button
      icon={LogOut}
      title={t("Forget this server's tokens, and connect again")}
      onClick={() => attempt(() => call('signOut', {}))}
    >
      {t('Sign out')}
    </Button>
  );
}

/** Shows on every tab whether the user is signed in, and whether certificate checks are off. */
export function SecurityStatus() {
  const skipsCertificateCheck = useSessionValue(
    ({ target }) => target !== undefined && 'url' in target && target.insecure === true,
  );
  const issuer = useSessionValue(({ overview }) => overview.auth?.token?.issuer);
  return (
    <>
      {skipsCertificateCheck && (
        <Badge
          tone="warn"
          title={t(
            'Someone on the network could pretend to be this server. To trust its certificate safely, set a CA file.',
          )}
        >
          <ShieldOff size={12} aria-hidden /> {t('Certificate not checked')}
        </Badge>
      )}
      {issuer && (
        <Button
          variant="quiet"
          icon={KeyRound}
          className="relative"
          title={t('The token is from {issuer}', { issuer })}
          onClick={showSignInSteps}
        >
          <span className="max-md:sr-only">{t('Signed in')}</span>
        </Button>
      )}
    </>
  );
}
