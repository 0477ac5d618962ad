import { t } from '@mcp-inspect/i18n/translate';
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONES, type Tone } from './badge.tsx';

const ICONS = { neutral: Info, accent: Info, ok: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Notice({
  tone = 'neutral',
  title,
  children,
}: {
  tone?: Tone;
  title?: ReactNode;
  children?: ReactNode;
}) {
  const Icon = ICONS[tone];
  return (
    <div className={`flex gap-2 rounded-md px-2.5 py-2 ${TONES[tone]}`}>
      <Icon size={14} className="mt-0.75 shrink-0" aria-hidden />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere text-ink">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
    </div>
  );
}

/** Fills a pane that has nothing to show: what is happening, and what to do next. */
export function EmptyState({
  icon: Icon,
  title,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
}) {
  return (
    <div className="flex h-full flex-col items-center justify-center-safe gap-1.5 p-6 text-center">
      {Icon && <Icon size={22} strokeWidth={1.5} className="mb-1 text-muted" aria-hidden />}
      <p className="font-semibold">{title}</p>
      <div className="max-w-sm space-y-3 text-balance wrap-anywhere text-muted">{children}</div>
    </div>
  );
}

export const Spinner = () => <LoaderCircle size={14} className="shrink-0 motion-safe:animate-spin" aria-hidden />;

/** Fills a pane whose content could not be read. */
export function ErrorState({ title = t('This could not be read'), error }: { title?: string; error: string }) {
  return (
    <EmptyState icon={CircleAlert} title={title}>
      <p role="alert">{error}</p>
    </EmptyState>
  );
}

/** Fills a pane until its content arrives, or shows the `error` that came instead. */
export function Loading({ error, errorTitle, children }: { error?: string; errorTitle?: string; children: string }) {
  if (error) return <ErrorState title={errorTitle} error={error} />;
  return (
    <p className="flex h-full items-center justify-center gap-2 p-6 text-muted">
      <Spinner />
      {children}
    </p>
  );
}
