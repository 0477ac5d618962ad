import { SEVERITIES, type Severity } from '@mcp-inspect/checks/browser';
import { t } from '@mcp-inspect/i18n/translate';
import { Bell, CircleCheck, Stethoscope } from 'lucide-react';
import { useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useFindingsVersion } from '../../data/findings.ts';
import { useCanSend, useSessionCall, useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Loading } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { FindingCard } from './finding-card.tsx';

const COUNT_LABELS: Record<Severity, (count: number) => string> = {
  error: (count) => t('{count, plural, one {# error} other {# errors}}', { count }),
  warning: (count) => t('{count, plural, one {# warning} other {# warnings}}', { count }),
  hint: (count) => t('{count, plural, one {# hint} other {# hints}}', { count }),
};

function MutedRules() {
  const call = useSessionCall();
  const rules = useSessionValue(({ findings }) => findings?.mutedRules.join(' '));
  const isExported = useBackend((state) => state.isExported);
  if (!rules) return null;
  return (
    <div className="flex max-h-20 shrink-0 flex-wrap items-center gap-x-1 overflow-y-auto border-t px-3 py-1 text-xs">
      <h3 className="caption">{t('Muted')}</h3>
      {rules.split(' ').map((rule) => (
        <Button
          key={rule}
          variant="quiet"
          icon={Bell}
          disabled={isExported}
          title={t('Unmute {rule}', { rule })}
          aria-label={t('Unmute {rule}', { rule })}
          className="font-mono"
          onClick={() => attempt(() => call('muteRule', { rule, muted: false }))}
        >
          {rule}
        </Button>
      ))}
    </div>
  );
}

function SendProbes() {
  const call = useSessionCall();
  const [isSending, setSending] = useState(false);
  if (!useCanSend()) return null;
  const send = () => {
    setSending(true);
    attempt(() => call('sendProbes', {}).finally(() => setSending(false)));
  };
  return (
    <Button
      variant="quiet"
      icon={Stethoscope}
      className="ml-auto"
      disabled={isSending}
      title={t(
        'Sends a few requests, some of them wrong on purpose, to see how the server answers. No tool is called.',
      )}
      onClick={send}
    >
      {t('Send test requests')}
    </Button>
  );
}

export function FindingList() {
  const { data, error } = useQuery('findings', {}, useFindingsVersion());
  const unmuted = data?.filter(({ muted }) => !muted) ?? [];
  const [current, earlier] = [unmuted.filter((each) => !each.earlier), unmuted.filter((each) => each.earlier)];
  const counts = SEVERITIES.flatMap((name) => {
    const { length } = current.filter(({ severity }) => severity === name);
    return length > 0 ? COUNT_LABELS[name](length) : [];
  });
  return (
    <section aria-label={t('Findings')} className="flex h-full flex-col">
      <div className="toolbar">
        <h2 className="font-semibold">{t('Findings')}</h2>
        <p role="status" className="truncate text-xs text-muted">
          {counts.join(' · ')}
        </p>
        <SendProbes />
      </div>
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        {!data && <Loading error={error}>{t('Checking…')}</Loading>}
        {data && current.length === 0 && (
          <EmptyState
            icon={CircleCheck}
            title={unmuted.length < data.length ? t('All findings are muted') : t('No findings so far')}
          >
            {t(
              'Every message is checked against the specification and the limits of real hosts. Run a tool to check its result too.',
            )}
          </EmptyState>
        )}
        {current.map((finding) => (
          <FindingCard key={finding.key} finding={finding} />
        ))}
        {earlier.length > 0 && (
          <details>
            <summary className="caption bg-panel px-3 py-1.5">
              {t('{count, plural, one {# finding} other {# findings}} not seen since the last restart', {
                count: earlier.length,
              })}
            </summary>
            {earlier.map((finding) => (
              <FindingCard key={finding.key} finding={finding} />
            ))}
          </details>
        )}
      </div>
      <MutedRules />
    </section>
  );
}
