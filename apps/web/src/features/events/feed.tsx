import { sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import { clip, formatPath } from '@mcp-inspect/json';
import { isFormatViolation, type Violation } from '@mcp-inspect/schema';
import type { FeedItem } from '@mcp-inspect/trace';
import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { showRow } from '../../data/route.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { Prose } from '../../ui/prose.tsx';
import { Time } from '../../ui/time.tsx';
import { useValidation } from '../form/use-validation.ts';
import { Pairs } from '../log/event-facts.tsx';
import { oneLine } from '../log/exact-runs.ts';

const MAX_PROBLEMS = 10;

const KINDS: Record<Exclude<FeedItem['kind'], 'event'>, [label: string, tone: Tone, text?: string]> = {
  gap: [t('gap'), 'warn', t('The server started later than the cursor, so events may have been skipped.')],
  error: [t('error'), 'bad'],
  terminated: [t('terminated'), 'bad'],
  verification: [
    t('challenge'),
    'neutral',
    t('The server checked the callback, and the receiver echoed its challenge.'),
  ],
  refused: [t('refused'), 'bad'],
  interrupted: [t('interrupted'), 'warn'],
};

const ItemTime = ({ t: time }: FeedItem) => (
  <span className="shrink-0 text-muted tabular-nums">
    <Time ms={time} />
  </span>
);

const LogLink = ({ row }: FeedItem) => (
  <button type="button" className="link shrink-0" onClick={() => showRow(row)}>
    {t('Show in the log')}
  </button>
);

const Signed = ({ kind, signature }: FeedItem) =>
  signature && kind !== 'refused' && <Badge tone="ok">{t('signed')}</Badge>;

const isObjectText = (data?: string) => data?.startsWith('{');

function whyUnchecked(
  { data, isCut }: FeedItem,
  schema: string | undefined,
  [first]: Violation[] = [],
): string | undefined {
  if (data === undefined) return t('The event has no data.');
  if (!isObjectText(data)) return t('The data is not a JSON object. Send the object itself, not its JSON text.');
  if (schema === undefined) return t('The server listed no payloadSchema for this event type.');
  if (isCut)
    return t(
      'The data is too large to show or check here. The log has all of it. If it does not match, Findings says so.',
    );
  return first?.unchecked && translate(first.message);
}

function EventItem({ item, schema, onOpen }: { item: FeedItem; schema?: string; onOpen(): void }) {
  const { data, isCut, eventId, timestamp, cursor, signature, isRepeat } = item;
  const [isOpen, setOpen] = useState(false);
  const violations = useValidation(schema, isCut || !isObjectText(data) ? undefined : data);
  const unchecked = whyUnchecked(item, schema, violations);
  const problems = unchecked ? [] : (violations ?? []);
  const pairs = Object.entries({ eventId, timestamp, cursor, 'webhook-signature': signature }).filter(
    (pair): pair is [string, string] => pair[1] !== undefined,
  );
  return (
    <>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => {
          setOpen(!isOpen);
          if (!isOpen) onOpen();
        }}
        className="flex h-6.5 w-full items-center gap-2 pr-3 pl-1.5 text-left -outline-offset-2 hover:bg-hover"
      >
        <ChevronRight size={12} className={`-mr-1 shrink-0 text-muted ${isOpen ? 'rotate-90' : ''}`} aria-hidden />
        <ItemTime {...item} /> <span className="flex-1 truncate font-mono">{oneLine(clip(data ?? eventId ?? ''))}</span>{' '}
        {isRepeat && (
          <Badge title={t('An earlier event of this subscription had the same eventId.')}>{t('repeat')}</Badge>
        )}{' '}
        <Signed {...item} /> {unchecked && <Badge>{t('not checked')}</Badge>}
        {problems.length > 0 && (
          <Badge tone={problems.every(isFormatViolation) ? 'warn' : 'bad'}>{t('does not match')}</Badge>
        )}
        {violations?.length === 0 && <Badge tone="ok">{t('matches schema')}</Badge>}
      </button>
      {isOpen && (
        <div className="space-y-1.5 px-3 pt-0.5 pb-2 pl-6 wrap-anywhere">
          {unchecked && <p className="text-muted">{unchecked}</p>}
          {problems.slice(0, MAX_PROBLEMS).map(({ path, message }) => (
            <p key={JSON.stringify([path, message.code, message.params])} className="text-bad">
              <code>{formatPath(['data', ...path])}</code>: {translate(message)}
            </p>
          ))}
          {data !== undefined && !isCut && <JsonTree text={data} mark={problems[0]?.path} />}
          <Pairs pairs={pairs} />
          <LogLink {...item} />
        </div>
      )}
    </>
  );
}

function OtherItem({ item, kind }: { item: FeedItem; kind: keyof typeof KINDS }) {
  const [label, tone, text = ''] = KINDS[kind];
  return (
    <div className="flex items-baseline gap-2 py-1 pr-3 pl-5.5">
      <ItemTime {...item} />
      <p className="min-w-0 flex-1 wrap-anywhere">
        <Badge tone={tone}>{label}</Badge> <Prose text={item.note ? translate(item.note) : text} />{' '}
        <LogLink {...item} />
      </p>{' '}
      <Signed {...item} />
    </div>
  );
}

/** What came on a subscription, newest first. Opening an event holds the list still. */
export function Feed({ subscription, isWaiting }: { subscription: number; isWaiting: boolean }) {
  const [from, setFrom] = useState<string>();
  const feed = useLiveQuery('eventFeed', { subscription, from }).latest;
  const { items = [], schemas = [], older = 0, dropped = 0 } = feed ?? {};
  return (
    <div className="text-xs">
      {from !== undefined && (
        <p className="sticky top-0 z-10 border-b bg-panel px-3 py-1 text-muted">
          {t('The list is held still while you read.')}
          {sentenceGap()}
          <button type="button" className="link" onClick={() => setFrom(undefined)}>
            {t('Show the newest')}
          </button>
        </p>
      )}
      {isWaiting && !items.some(({ kind }) => kind === 'event') && (
        <p className="border-b px-3 py-2 text-muted">
          {t('No event yet. Make one happen, for example by calling a tool. The subscription goes on in other tabs.')}
        </p>
      )}
      <ol aria-label={t('Received')}>
        {items.map((item) => (
          <li key={item.key} className="border-b">
            {item.kind === 'event' ? (
              <EventItem item={item} schema={schemas[item.schema ?? -1]} onOpen={() => setFrom(items[0]?.key)} />
            ) : (
              <OtherItem item={item} kind={item.kind} />
            )}
          </li>
        ))}
      </ol>
      {older > 0 && (
        <button type="button" className="link px-3 py-2" onClick={() => setFrom(items.at(-1)?.key)}>
          {t('Show older ({count, number})', { count: older })}
        </button>
      )}
      {dropped > 0 && (
        <p className="px-3 py-2 text-muted">
          {t('{count, plural, one {The oldest item is} other {The # oldest items are}} only in the log.', {
            count: dropped,
          })}
        </p>
      )}
    </div>
  );
}
