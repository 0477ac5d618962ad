import { t } from '@mcp-inspect/i18n/translate';
import type { TokenFacts } from '@mcp-inspect/trace';
import { useEffect, useState } from 'react';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { DATE_LOCALE } from '../../ui/format-date.ts';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

const splitScopes = (scope = '') => [...new Set(scope.split(/\s+/).filter(Boolean))];

export function Scopes({ scope, tone = 'accent' }: { scope?: string; tone?: Tone }) {
  if (splitScopes(scope).length === 0) return <span className="text-muted">{t('None named')}</span>;
  return (
    <span className="flex flex-wrap gap-1 pt-px">
      {splitScopes(scope).map((word) => (
        <Badge key={word} tone={tone}>
          {word}
        </Badge>
      ))}
    </span>
  );
}

function Expiry({ at }: { at: Date }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = (at.getTime() - now) / 1000;
  if (Number.isNaN(seconds)) return t('Not known');
  const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= 2 * each) ?? ['second', 1];
  return (
    <>
      {seconds <= 0 && <Badge tone="warn">{t('expired')}</Badge>}{' '}
      {new Intl.RelativeTimeFormat(document.documentElement.lang || 'en').format(Math.round(seconds / size), unit)}{' '}
      <span className="text-muted">({at.toLocaleString(DATE_LOCALE)})</span>
    </>
  );
}

export function TokenCard({ token }: { token: TokenFacts }) {
  const granted = splitScopes(token.scope);
  // offline_access only requests a refresh token, and issuers rarely list it as granted.
  const notGranted = splitScopes(token.requestedScope).filter(
    (word) => !granted.includes(word) && word !== 'offline_access',
  );
  return (
    <dl className="facts gap-y-1">
      <dt>{t('Scopes')}</dt>
      <dd>
        <Scopes scope={token.scope} tone="ok" />
      </dd>
      {notGranted.length > 0 && (
        <>
          <dt>{t('Not granted')}</dt>
          <dd>
            <Scopes scope={notGranted.join(' ')} tone="warn" />
          </dd>
        </>
      )}
      <dt>{t('Expires')}</dt>
      <dd>{token.expiresAt ? <Expiry at={new Date(token.expiresAt)} /> : t('The issuer did not say')}</dd>
      <dt>{t('Refresh token')}</dt>
      <dd>{token.refreshable ? t('Yes: used when the server refuses this token') : t('None')}</dd>
      <dt>{t('Issuer')}</dt>
      <dd className="wire">{token.issuer}</dd>
      {token.audience && (
        <>
          <dt>{t('Audience')}</dt>
          <dd className="wire">{token.audience}</dd>
        </>
      )}
      <dt>{t('Client')}</dt>
      <dd className="wire">{token.clientId}</dd>
    </dl>
  );
}
