import { formatDuration, formatTime } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import type { SubscriptionFacts } from '@mcp-inspect/trace';
import { CircleStop, Radio } from 'lucide-react';
import { Fragment } from 'react';
import { navigate, useRoute } from '../../data/route.ts';
import { useIsLive, useIsTap, useSessionCall } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Notice } from '../../ui/notice.tsx';
import { Prose } from '../../ui/prose.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { Feed } from './feed.tsx';
import { MODE_LABELS } from './labels.ts';

const STATUSES: Record<SubscriptionFacts['status'], [label: string, tone: Tone]> = {
  starting: [t('starting'), 'accent'],
  active: [t('active'), 'ok'],
  waiting: [t('interrupted'), 'warn'],
  stopped: [t('stopped'), 'neutral'],
  failed: [t('failed'), 'bad'],
  seen: [t('last seen'), 'neutral'],
};

const isRunning = ({ status }: SubscriptionFacts) => status !== 'stopped' && status !== 'failed';

function factsOf(subscription: SubscriptionFacts): [string, string | false | undefined][] {
  const { cursor, polls, nextPollMs, heartbeats, heartbeatMs, lastHeartbeatT, refreshBefore } = subscription;
  const every = (ms: number | undefined) => ms !== undefined && t('every {duration}', { duration: formatDuration(ms) });
  const last = lastHeartbeatT !== undefined && t('last at {time}', { time: formatTime(lastHeartbeatT) });
  const joined = (...parts: (string | number | false)[]) => parts.filter((part) => part !== false).join(' · ');
  return [
    [t('Arguments'), subscription.arguments !== '{}' && subscription.arguments],
    [t('Cursor'), cursor === null ? t('none, so missed events cannot be replayed') : cursor],
    [t('Polls'), polls > 0 && joined(polls, nextPollMs !== undefined && `nextPollMs ${nextPollMs}`)],
    [t('Heartbeats'), (heartbeats > 0 || heartbeatMs !== undefined) && joined(heartbeats, every(heartbeatMs), last)],
    [t('Callback'), subscription.url],
    [t('Renew before'), refreshBefore],
    ['deliveryStatus', subscription.deliveryStatus],
  ];
}

function Details({ subscription }: { subscription: SubscriptionFacts }) {
  const { status, note } = subscription;
  return (
    <div className="space-y-2 border-b px-3 py-2 empty:hidden">
      {note && (
        <Notice tone={STATUSES[status][1]}>
          <p role="status">
            <Prose text={translate(note)} />
          </p>
        </Notice>
      )}
      <dl className="facts text-xs/5 empty:hidden">
        {factsOf(subscription).map(
          ([label, value]) =>
            value && (
              <Fragment key={label}>
                <dt>{label}</dt>
                <dd className="font-mono wrap-anywhere">{clip(value, 1000)}</dd>
              </Fragment>
            ),
        )}
      </dl>
    </div>
  );
}

/** All of the session's subscriptions. Unless one was picked, it shows the newest of the event type `name`. */
export function SubscriptionsPane({ name }: { name?: string }) {
  const call = useSessionCall();
  const { data: all, error } = useLiveQuery('eventSubscriptions', {});
  const picked = Number(useRoute((route) => route.run));
  const isLive = useIsLive();
  const isTap = useIsTap();
  const shown = all?.find(({ id }) => id === picked) ?? all?.find((each) => each.name === name) ?? all?.[0];
  // A recording that breaks off does not say how a subscription ended.
  const statusOf = (each: SubscriptionFacts) => STATUSES[isRunning(each) && !isLive && !isTap ? 'seen' : each.status];
  return (
    <section aria-label={t('Subscriptions')} className="flex h-full flex-col">
      <div className="toolbar">
        <h2 className="flex-1 font-semibold">{t('Subscriptions')}</h2>
        {isLive && shown?.isOwn && isRunning(shown) && (
          <Button icon={CircleStop} onClick={() => attempt(() => call('stopEvents', { subscription: shown.id }))}>
            {t('Stop')}
          </Button>
        )}
      </div>
      {error && <Notice tone="bad" title={error} />}
      {all?.length === 0 && (
        <EmptyState icon={Radio} title={t('No subscription yet')}>
          {isLive
            ? t('Choose how events are delivered, then click Subscribe. They appear here as they come.')
            : t('The trace contains no subscription.')}
        </EmptyState>
      )}
      {all && shown && (
        <>
          <ul className="max-h-21.5 shrink-0 overflow-y-auto border-b bg-panel">
            {all.map((each) => (
              <li key={each.id}>
                <button
                  type="button"
                  aria-current={each === shown}
                  onClick={() => navigate({ run: String(each.id) })}
                  className="flex h-6 w-full items-center gap-2 border-l-2 border-transparent px-2.5 text-xs -outline-offset-2 hover:bg-hover aria-[current=true]:border-accent aria-[current=true]:bg-accent-soft"
                >
                  <span className="truncate font-mono font-medium">{clip(each.name)}</span>{' '}
                  <span className="flex-1 text-left text-muted">{MODE_LABELS[each.mode]}</span>{' '}
                  <span className="shrink-0 text-muted tabular-nums">
                    {t('{count, plural, one {# event} other {# events}}', { count: each.events })}
                  </span>{' '}
                  <Badge tone={statusOf(each)[1]}>{statusOf(each)[0]}</Badge>
                </button>
              </li>
            ))}
          </ul>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
            <Details subscription={shown} />
            <Feed key={shown.id} subscription={shown.id} isWaiting={isLive && shown.status === 'active'} />
          </div>
        </>
      )}
    </section>
  );
}
