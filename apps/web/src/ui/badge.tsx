import { t } from '@mcp-inspect/i18n/translate';
import type { Status } from '@mcp-inspect/protocol';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export const TONES = {
  neutral: 'bg-hover text-muted',
  accent: 'bg-accent-soft text-accent',
  ok: 'bg-ok-soft text-ok',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
};
export type Tone = keyof typeof TONES;

export function Badge({ tone = 'neutral', title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span
      title={title}
      className={`relative inline-flex h-4.5 shrink-0 items-center gap-1 rounded px-1.5 font-sans text-xs font-medium whitespace-nowrap ${TONES[tone]} ${tone === 'accent' ? 'in-aria-selected:bg-surface' : ''}`}
    >
      {children}
    </span>
  );
}

/** In a narrow list only its icon shows, which leaves room for the tool's name. */
export const DestructiveBadge = () => (
  <Badge tone="bad" title={t('The tool declares destructiveHint')}>
    <TriangleAlert size={12} aria-hidden />
    <span className="@max-[14rem]:sr-only">{t('destructive')}</span>
  </Badge>
);

/** The number on a tab. */
export const Count = ({ tone = 'neutral', children }: { tone?: Tone; children: number }) => (
  <span className={`rounded-full px-1.5 text-xs tabular-nums ${TONES[tone]}`}>{children}</span>
);

export const STATUS_TONES: Record<Status, Tone> = {
  pending: 'accent',
  ok: 'ok',
  'tool error': 'bad',
  error: 'bad',
  invalid: 'warn',
  cancelled: 'neutral',
  'timed out': 'bad',
  late: 'warn',
};

export const STATUS_LABELS: Record<Status, string> = {
  pending: t('pending'),
  ok: t('ok'),
  'tool error': t('tool error'),
  error: t('error'),
  invalid: t('invalid'),
  cancelled: t('cancelled'),
  'timed out': t('timed out'),
  late: t('late'),
};

export const StatusBadge = ({ status }: { status: Status }) => (
  <Badge tone={STATUS_TONES[status]}>{STATUS_LABELS[status]}</Badge>
);
