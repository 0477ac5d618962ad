import { t, translate } from '@mcp-inspect/i18n/translate';
import { type MaskedSecret, secretLabel } from '@mcp-inspect/trace';
import { showRow } from '../../data/route.ts';
import { useSessionCall } from '../../data/session.ts';
import { attempt } from '../../ui/toasts.tsx';

export const countMasked = (masked: MaskedSecret[]): number => masked.reduce((sum, { count }) => sum + count, 0);

/** What an export masks, with links to the log. The secret values are never sent to this list. */
export function MaskedList({ masked, onShowInLog }: { masked: MaskedSecret[]; onShowInLog?(): void }) {
  const call = useSessionCall();
  const show = (seq: number) => attempt(() => call('rowOfEvent', { seq }).then(showRow).then(onShowInLog));
  return (
    <ul aria-label={t('Masked')} className="max-h-40 divide-y overflow-auto rounded-md border bg-surface">
      {masked.map(({ what, count, events }) => (
        <li key={`${what} ${events}`} className="flex items-center gap-3 px-2.5 py-1 text-xs whitespace-nowrap">
          <span className="truncate font-mono">{translate(secretLabel(what))}</span>
          <span className="flex-1 text-muted">{t('{count, plural, one {# place} other {# places}}', { count })}</span>
          {events.map((seq) => (
            <button key={seq} type="button" className="link" title={t('Show it in the log')} onClick={() => show(seq)}>
              {t('event {seq}', { seq })}
            </button>
          ))}
        </li>
      ))}
    </ul>
  );
}
