import type { Finding } from '@mcp-inspect/checks/browser';
import type { Translatable } from '@mcp-inspect/i18n';
import { sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import { BellOff } from 'lucide-react';
import { useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useSessionCall } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { ExternalLink } from '../../ui/external-link.tsx';
import { Prose } from '../../ui/prose.tsx';
import { SeverityIcon } from '../../ui/severity-icon.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { EvidenceLinks } from './evidence.tsx';

const isSameMessage = (a: Translatable, b: Translatable) => JSON.stringify(a) === JSON.stringify(b);

function Repeats({ finding: { evidence, count, message } }: { finding: Finding }) {
  return (
    <ul className="space-y-1 border-l pl-3 text-xs">
      {evidence.slice(1).map((each, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: one frame may hold many
        <li key={index} className="flex flex-wrap gap-x-3">
          {!isSameMessage(each.message, message) && (
            <span className="w-full wrap-anywhere">
              <Prose text={translate(each.message)} />
            </span>
          )}
          <EvidenceLinks evidence={each} withSubject />
        </li>
      ))}
      {count > evidence.length && (
        <li className="text-muted">{t('and {count, number} more', { count: count - evidence.length })}</li>
      )}
    </ul>
  );
}

export function FindingCard({ finding }: { finding: Finding }) {
  const { rule, severity, message, fix, source, evidence, count } = finding;
  const call = useSessionCall();
  const canMute = useBackend(({ isExported }) => !isExported);
  const [showsRepeats, setShowsRepeats] = useState(false);
  const [headline = '', ...details] = translate(message).split('\n');
  return (
    <article aria-label={rule} className="flex gap-2 border-b py-2 pr-1.5 pl-3">
      <SeverityIcon severity={severity} className="mt-1" />
      <div className="min-w-0 flex-1 space-y-1">
        <p className="font-medium wrap-anywhere">
          <Prose text={headline} /> {count > 1 && <Badge>{t('{count, number} times', { count })}</Badge>}
        </p>
        {details.length > 0 && <p className="wire text-muted">{details.join('\n')}</p>}
        <p className="wrap-anywhere text-muted">
          <b className="font-semibold">{t('Fix:')}</b>
          {sentenceGap()}
          <Prose text={translate(fix)} />
        </p>
        <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted">
          <span className="font-mono">{rule}</span>
          {evidence[0] && <EvidenceLinks evidence={evidence[0]} withSubject />}
          {count > 1 && (
            <button
              type="button"
              className="link"
              aria-expanded={showsRepeats}
              onClick={() => setShowsRepeats(!showsRepeats)}
            >
              {t('{count, number} more', { count: count - 1 })}
            </button>
          )}
          <span className="ml-auto">
            {source.url ? (
              <ExternalLink href={source.url}>{translate(source.title)}</ExternalLink>
            ) : (
              translate(source.title)
            )}
          </span>
        </div>
        {showsRepeats && <Repeats finding={finding} />}
      </div>
      {canMute && (
        <IconButton
          label={t('Mute {rule}', { rule })}
          icon={BellOff}
          className="-mt-1"
          onClick={() => attempt(() => call('muteRule', { rule, muted: true }))}
        />
      )}
    </article>
  );
}
