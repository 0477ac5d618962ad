import { sentenceGap, t } from '@mcp-inspect/i18n/translate';
import { describeTarget, failureText } from '@mcp-inspect/protocol';
import { FileClock } from 'lucide-react';
import { useSession } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { formatDateTime } from '../../ui/format-date.ts';
import { Spinner } from '../../ui/notice.tsx';
import { countMasked, MaskedList } from './masked-list.tsx';

/** Shown above a session that is read from a file. */
export function RecordingBanner() {
  const { recording, target, tracePath, overview } = useSession();
  if (!recording) return null;
  const { loaded, following, startedAt, masked = [] } = recording;
  const count = overview.lastSeq;
  if (loaded < 1) {
    const progress = <progress aria-label={t('Read so far')} className="mt-2.5 w-48" value={loaded} />;
    return (
      <Banner tone="accent" icon={<Spinner />} actions={progress}>
        <b className="font-medium">{t('Reading the trace…')}</b>
        {sentenceGap()}
        <span aria-hidden>{t('{count, plural, one {# event} other {# events}} so far.', { count })}</span>
      </Banner>
    );
  }
  const events = t('{count, plural, one {# event} other {# events}}', { count });
  const facts = [formatDateTime(startedAt), !following && events].filter(Boolean).join(' · ');
  return (
    <Banner tone="neutral" icon={<FileClock size={14} aria-hidden />}>
      <p className="flex items-baseline gap-2 whitespace-nowrap" title={tracePath}>
        <b className="font-medium">
          {following ? t('Following a running session.') : t('A recording: nothing is running.')}
        </b>
        <span className="text-muted">{facts}</span>
        {target && <span className="truncate font-mono text-xs text-muted">{describeTarget(target)}</span>}
      </p>
      {overview.failure && overview.failure.kind !== 'cancelled' && Object.keys(overview.counts).length > 0 && (
        <p className="text-bad">{t('The session failed: {reason}', { reason: failureText(overview.failure) })}</p>
      )}
      {masked.length > 0 && (
        <details className="max-w-2xl">
          <summary className="text-muted">
            {t('Likely secrets were masked in {count, plural, one {# place} other {# places}} on export.', {
              count: countMasked(masked),
            })}
          </summary>
          <MaskedList masked={masked} />
        </details>
      )}
    </Banner>
  );
}
