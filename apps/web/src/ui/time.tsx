import { formatTime } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { Clock, Timer } from 'lucide-react';
import { create } from 'zustand';
import { useSessionValue } from '../data/session.ts';
import { DATE_LOCALE } from './format-date.ts';
import { usePaletteActions } from './palette-actions.ts';

const STORAGE_KEY = 'mcp-inspect.log-time';
const usePrefersClock = create(() => localStorage.getItem(STORAGE_KEY) !== 'since-start');
usePrefersClock.subscribe((clock) => localStorage.setItem(STORAGE_KEY, clock ? 'clock' : 'since-start'));

/** NaN for a trace file that does not say when it began. */
const useStart = () => Date.parse(useSessionValue((state) => state.recording?.startedAt ?? state.startedAt) ?? '');

/** An event's time, by the reader's clock or in seconds since the start. */
export function Time({ ms }: { ms: number }) {
  const date = new Date(useStart() + ms);
  const prefersClock = usePrefersClock();
  if (Number.isNaN(date.getTime())) return formatTime(ms);
  const clock = `${date.toTimeString().slice(0, 8)}.${String(date.getMilliseconds()).padStart(3, '0')}`;
  const title = t('{date} {clock}, {seconds} s after the start', {
    date: date.toLocaleDateString(DATE_LOCALE),
    clock,
    seconds: formatTime(ms),
  });
  return (
    <time dateTime={date.toISOString()} title={title}>
      {prefersClock ? clock : formatTime(ms)}
    </time>
  );
}

export function TimeHeading() {
  const prefersClock = usePrefersClock();
  const disabled = Number.isNaN(useStart());
  const label = prefersClock ? t('Show the time since the start') : t('Show clock times');
  const run = () => usePrefersClock.setState(!prefersClock, true);
  usePaletteActions([{ label, disabled, run }]);
  if (disabled) return t('Time');
  const Icon = prefersClock ? Clock : Timer;
  return (
    <button type="button" title={label} onClick={run} className="flex h-full items-center gap-1 hover:text-ink">
      <Icon size={12} aria-hidden />
      {t('Time')}
    </button>
  );
}
