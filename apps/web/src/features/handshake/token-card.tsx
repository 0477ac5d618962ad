import type { TokenFacts } from '@mcp-inspect/trace/events';
import { useEffect, useState } from 'react';
import { Badge, type Tone } from '../../ui/badge.tsx';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

const words = (scope = '') => [...new Set(scope.split(/\s+/).filter(Boolean))];

export function Scopes({ scope, tone = 'accent' }: { scope?: string; tone?: Tone }) {
  if (words(scope).length === 0) return <span className="text-muted">None named</span>;
  return (
    <span className="flex flex-wrap gap-1 pt-px">
      {words(scope).map((word) => (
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
  if (Number.isNaN(seconds)) return 'Not known';
  const [unit, size] = UNITS.find(([, each]) => Math.abs(seconds) >= 2 * each) ?? ['second', 1];
  return (
    <>
      {seconds <= 0 && <Badge tone="warn">expired</Badge>}{' '}
      {new Intl.RelativeTimeFormat('en').format(Math.round(seconds / size), unit)}{' '}
      <span className="text-muted">({at.toLocaleString()})</span>
    </>
  );
}

export function TokenCard({ token }: { token: TokenFacts }) {
  const granted = words(token.scope);
  // It asks for a refresh token, and is seldom listed as granted.
  const withheld = words(token.requestedScope).filter((word) => !granted.includes(word) && word !== 'offline_access');
  return (
    <dl className="facts gap-y-1">
      <dt>Scopes</dt>
      <dd>
        <Scopes scope={token.scope} tone="ok" />
      </dd>
      {withheld.length > 0 && (
        <>
          <dt>Not granted</dt>
          <dd>
            <Scopes scope={withheld.join(' ')} tone="warn" />
          </dd>
        </>
      )}
      <dt>Expires</dt>
      <dd>{token.expiresAt ? <Expiry at={new Date(token.expiresAt)} /> : 'The issuer did not say'}</dd>
      <dt>Refresh token</dt>
      <dd>{token.refreshable ? 'Yes: used when the server refuses this token' : 'None'}</dd>
      <dt>Issuer</dt>
      <dd className="wire">{token.issuer}</dd>
      {token.audience && (
        <>
          <dt>Audience</dt>
          <dd className="wire">{token.audience}</dd>
        </>
      )}
      <dt>Client</dt>
      <dd className="wire">{token.clientId}</dd>
    </dl>
  );
}
