import { sentenceGap, t } from '@mcp-inspect/i18n/translate';
import type { SignInState } from '@mcp-inspect/inspector/contract';
import { ExternalLink, KeyRound } from 'lucide-react';
import { useSession, useSessionCall } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { rich } from '../../ui/rich.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { SignInStepsButton } from './auth-buttons.tsx';
import { Scopes } from './token-card.tsx';

/** "Sign in" is a link, so that popup blockers allow it. The redirect URI is built from the `origin` parameter. */
function Actions({ signIn: { ticket, redirectUrl } }: { signIn: SignInState }) {
  const call = useSessionCall();
  return (
    <>
      <a
        href={`/oauth/start?${new URLSearchParams({ ticket, origin: location.origin })}`}
        target="_blank"
        rel="noreferrer noopener"
        className="inline-flex h-7 items-center gap-1.5 rounded-md bg-accent px-3 font-medium whitespace-nowrap text-on-accent hover:brightness-110"
      >
        {redirectUrl ? t('Open the sign-in again') : t('Sign in')} <ExternalLink size={14} aria-hidden />
      </a>
      <Button onClick={() => attempt(() => call('cancelSignIn', {}))}>{t('Cancel sign-in')}</Button>
    </>
  );
}

function headline({ redirectUrl, isStepUp }: SignInState): string {
  if (redirectUrl) return t('Finish signing in, in the tab that opened');
  return isStepUp ? t('This request needs more access') : t('This server wants you to sign in');
}

/** Fills the pane when the server lists nothing before the user signs in. */
export function SignInView() {
  const { signIn } = useSession();
  if (!signIn) return null;
  return (
    <section aria-label={t('Sign in')} className="flex h-full overflow-auto p-4">
      <div className="m-auto max-w-xl space-y-3 rounded-xl border border-edge p-5 shadow-sm">
        <h2 aria-live="polite" className="flex items-center gap-2 text-base font-semibold">
          <KeyRound size={18} className="text-accent" aria-hidden />
          {headline(signIn)}
        </h2>
        <dl className="facts gap-y-1">
          <dt>{t('Issuer')}</dt>
          <dd className="wire">{signIn.issuer}</dd>
          <dt>{t('Scopes')}</dt>
          <dd>
            <Scopes scope={signIn.scope} />
          </dd>
          <dt>{t('Redirect URI')}</dt>
          <dd className="wire">{signIn.redirectUrl ?? `${location.origin}/oauth/callback`}</dd>
        </dl>
        <p className="text-muted">
          {signIn.redirectUrl
            ? t('If that tab shows an error and does not come back, check that the client may use this redirect URI.')
            : t('The sign-in opens in a new tab. Timeouts are paused until you are back.')}
        </p>
        <div className="flex flex-wrap gap-2">
          <Actions signIn={signIn} />
          <SignInStepsButton />
        </div>
      </div>
    </section>
  );
}

export function SignInBanner() {
  const { signIn } = useSession();
  if (!signIn) return null;
  const issuer = <span className="wire">{signIn.issuer}</span>;
  const scope = <span className="wire">{signIn.scope}</span>;
  return (
    <Banner tone="accent" icon={<KeyRound size={14} aria-hidden />} actions={<Actions signIn={signIn} />}>
      <b className="font-medium">{t('{summary}.', { summary: headline(signIn) })}</b>
      {sentenceGap()}
      {signIn.scope
        ? rich('The request waits until you sign in at {issuer} for the scopes {scope}.', { issuer, scope })
        : rich('The request waits until you sign in at {issuer}.', { issuer })}
    </Banner>
  );
}
