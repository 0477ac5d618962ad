import { formatDuration } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { RepeatState } from '@mcp-inspect/inspector/contract';
import { REPEAT_LIMITS } from '@mcp-inspect/trace';
import type { FormEvent } from 'react';
import { useCanSend, useSession, useSessionCall } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';

const STATUSES = {
  running: t('Running'),
  done: t('Done'),
  cancelled: t('Cancelled'),
  disconnected: t('The connection ended'),
};

function Count({ name, label, value }: { name: keyof typeof REPEAT_LIMITS; label: string; value: number }) {
  return (
    <label className="flex items-center gap-1.5 whitespace-nowrap">
      {label}
      <input
        name={name}
        type="number"
        required
        min={1}
        max={REPEAT_LIMITS[name]}
        defaultValue={value}
        className="field w-18"
      />
    </label>
  );
}

function Progress({ status, calls, times, errors, p50, p95, elapsedMs }: RepeatState) {
  const percentiles = calls > 0 ? ` · p50 ${formatDuration(p50)} · p95 ${formatDuration(p95)}` : '';
  return (
    <>
      <progress
        aria-label={t('Calls that have ended')}
        value={calls}
        max={times}
        className="block h-1 w-full appearance-none overflow-hidden rounded bg-hover [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent"
      />
      <p aria-live={status === 'running' ? 'off' : 'polite'} className="text-muted tabular-nums">
        <b className="font-medium text-ink">{STATUSES[status]}:</b>{' '}
        {t('{calls} of {times} in {duration}', { calls, times, duration: formatDuration(elapsedMs) })} ·{' '}
        <span className={errors > 0 ? 'text-bad' : ''}>
          {t('{errors, plural, one {# error} other {# errors}}', { errors })}
        </span>
        {percentiles}
      </p>
    </>
  );
}

export function RepeatPanel({ entry, row }: { entry: string; row: number }) {
  const call = useSessionCall();
  const canSend = useCanSend();
  const latest = useSession().live?.repeat;
  const isRunning = latest?.status === 'running';
  const shown = isRunning || latest?.entry === entry ? latest : undefined;

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const plan = { row, entry, times: Number(form.get('times')), concurrency: Number(form.get('concurrency')) };
    void attempt(() => (isRunning ? call('cancelRepeat', {}) : call('repeat', plan)));
  }

  return (
    <form aria-label={t('Repeat')} onSubmit={submit} className="space-y-1.5 border-t bg-panel px-3 py-2">
      <div className="flex flex-wrap items-center gap-2">
        <Count name="times" label={t('Times')} value={latest?.times ?? 20} />
        <Count name="concurrency" label={t('At once')} value={latest?.concurrency ?? 1} />
        <Button type="submit" formNoValidate={isRunning} disabled={!canSend} className="ml-auto">
          {isRunning ? t('Stop') : t('Start repeating')}
        </Button>
      </div>
      {shown ? (
        <Progress {...shown} />
      ) : (
        <p className="text-muted">{t('Each call is real, so its side effects happen every time.')}</p>
      )}
    </form>
  );
}
