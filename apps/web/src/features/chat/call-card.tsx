import { t, translate } from '@mcp-inspect/i18n/translate';
import type { ArgumentsCheck, CallView } from '@mcp-inspect/inspector/contract';
import { clip, formatPath } from '@mcp-inspect/json';
import { ScrollText, Wrench } from 'lucide-react';
import { showRow, showSession } from '../../data/route.ts';
import { useIsLive, useSessionId, useSessionValue } from '../../data/session.ts';
import { SessionScope } from '../../data/session-scope.tsx';
import { useQuery } from '../../data/use-query.ts';
import { Badge, StatusBadge, type Tone } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { CARD_SECTION, CallApp, CallResult } from './call-result.tsx';
import { useLiveSessions } from './chat-state.ts';
import { DecisionBar } from './decision-bar.tsx';
import { Given } from './given.tsx';
import { ModelText } from './model-text.tsx';

const MAX_PROBLEMS = 10;

const FITS: Record<ArgumentsCheck['fit'], [Tone, string]> = {
  fits: ['ok', t('fits the schema')],
  violates: ['bad', t('does not fit the schema')],
  malformed: ['bad', t('not a JSON object')],
  'unknown-tool': ['bad', t('no such tool')],
  'not-checked': ['neutral', t('not checked')],
};

const STATES = {
  streaming: t('being written'),
  queued: t('queued'),
  waiting: t('waits for you'),
  running: t('running'),
};

function StateBadge({ call: { state, decision, result }, isLive }: { call: CallView; isLive: boolean }) {
  if (result?.status) return <StatusBadge status={result.status} />;
  if (decision?.action === 'answer' && decision.by === 'user')
    return <Badge tone="warn">{t('answered by hand')}</Badge>;
  if (decision?.action === 'refuse' && decision.by === 'user') return <Badge tone="warn">{t('refused')}</Badge>;
  if (state === 'done') return <Badge>{t('not run')}</Badge>;
  if (state === 'unfinished' || !isLive) return <Badge>{t('unfinished')}</Badge>;
  return <Badge tone="accent">{STATES[state]}</Badge>;
}

function Arguments({ label, text, check }: { label: string; text: string; check?: ArgumentsCheck }) {
  const [tone, verdict] = check ? FITS[check.fit] : [];
  const problems = (check?.problems ?? []).map(({ path, message }) =>
    path.length > 0 ? `${formatPath(path)}: ${translate(message)}` : translate(message),
  );
  return (
    <div className="border-t pt-1.5 pr-1 pb-0.5 pl-2.5">
      <p className="flex flex-wrap items-center gap-x-2">
        <span className="caption">{label}</span> {verdict && <Badge tone={tone}>{verdict}</Badge>}
      </p>
      <ModelText
        text={text}
        isJson={check?.fit === 'fits' || check?.fit === 'violates'}
        whenEmpty={check && t('The model wrote no arguments.')}
      />
      <ul className={`pb-1 text-xs wrap-anywhere empty:hidden ${tone === 'bad' ? 'text-bad' : 'text-muted'}`}>
        {[...new Set(problems)].slice(0, MAX_PROBLEMS).map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
        {problems.length > MAX_PROBLEMS && <li>{t('And {count} more.', { count: problems.length - MAX_PROBLEMS })}</li>}
      </ul>
    </div>
  );
}

/** When the model gets the results of a reply's calls. They go with the next request, and an eval may send none. */
export type Delivery = 'given' | 'next' | 'never';

const GIVEN_LABELS = {
  given: { plain: t('Given to the model'), error: t('Given to the model, as an error') },
  next: { plain: t('To be given to the model'), error: t('To be given to the model, as an error') },
};

interface CallCardProps {
  call: CallView;
  turn: number;
  /** Unique in the session, from the moment that the model starts to write the call. */
  place: string;
  canDecide: boolean;
  delivery: Delivery;
}

/** One call of a tool: what the model wrote, what was decided, what came back, and what the model was told. */
export function CallCard({ call, turn, place, canDecide, delivery }: CallCardProps) {
  const { id, state, name, check, decision, edited, sent, result } = call;
  // A call is matched to its tool only once it is complete, but the tool's view starts before that.
  const setup = useQuery('chatSetup', state === 'streaming' ? { turn } : undefined).latest;
  const tool = call.tool ?? setup?.tools.find((each) => each.name === name);
  const own = useSessionId();
  const isLive = useIsLive();
  const isFollowed = useSessionValue(({ recording }) => recording?.following) ?? false;
  const liveSessions = useLiveSessions();
  // A recording's session ids are from another run, so they say nothing about the sessions that are open now.
  const other = sent ? sent.session : tool?.session === own ? undefined : tool?.session;
  const isReachable = other === undefined || (isLive && liveSessions.includes(other));
  const waits = state === 'waiting' && canDecide && id !== undefined;
  const details = [
    tool && tool.tool !== name && t('{tool} on {server}', { tool: tool.tool, server: tool.server }),
    tool?.tool === name && isLive && other !== undefined && t('on {server}', { server: tool.server }),
    decision?.by === 'allowed' && t('always allowed'),
    decision?.by === 'read-only' && t('ran because it says it is read-only'),
  ]
    .filter(Boolean)
    .join(' · ');

  function showInLog() {
    if (sent?.session) showSession(sent.session);
    if (sent) showRow(sent.row);
  }

  return (
    <article
      aria-label={t('Call of {name}', { name: clip(name, 100) })}
      className={`overflow-clip rounded-md border ${waits ? 'border-accent' : ''}`}
    >
      <div className="flex h-8 items-center gap-2 bg-panel pr-1 pl-2.5">
        <Wrench size={13} className="shrink-0 text-muted" aria-hidden />
        <span className="truncate font-mono font-semibold">{clip(name)}</span>{' '}
        <StateBadge call={call} isLive={isLive || isFollowed} />{' '}
        <span className="min-w-0 flex-1 truncate text-xs text-muted" title={details}>
          {details}
        </span>
        {sent && isReachable && (
          <IconButton label={t('Show the call in the log')} icon={ScrollText} onClick={showInLog} />
        )}
      </div>
      <Arguments label={t('The model wrote')} text={call.arguments} check={check} />
      {edited && <Arguments label={t('You sent instead')} text={edited.arguments} check={edited.check} />}
      {waits && <DecisionBar key={id} id={id} call={call} />}
      {isReachable && (
        <SessionScope id={other ?? own}>
          {tool && <CallApp call={call} tool={tool.tool} stateKey={`chat ${own} ${place}`} />}
          {sent && <CallResult row={sent.row} result={result} />}
        </SessionScope>
      )}
      {sent && !isReachable && (
        <p className={`${CARD_SECTION} py-1.5 text-xs text-muted`}>
          {t('The full result is in the trace of {server}.', { server: tool?.server ?? '' })}
        </p>
      )}
      {result && id !== undefined && delivery !== 'never' && (
        <Given
          label={GIVEN_LABELS[delivery][result.isError ? 'error' : 'plain']}
          given={result.given}
          source={{ id }}
          isOpenByDefault={!sent || !isReachable}
          className={CARD_SECTION}
        />
      )}
    </article>
  );
}
