import { t, translate } from '@mcp-inspect/i18n/translate';
import type { ChatTree, TurnNode, TurnView } from '@mcp-inspect/inspector/contract';
import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useIsLive, useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Notice, Spinner } from '../../ui/notice.tsx';
import { Prose } from '../../ui/prose.tsx';
import { isActive } from './branches.ts';
import { Disclosure } from './disclosure.tsx';
import { describeCost, ModelStep, RequestLinks } from './model-step.tsx';
import { ModelText } from './model-text.tsx';
import { askAgain, type Sender } from './use-sender.ts';
import { UserMessage } from './user-message.tsx';

function Offered({ turn }: { turn: number }) {
  const { data: setup, error } = useQuery('chatSetup', { turn });
  if (!setup) return error && <Notice tone="bad" title={error} />;
  const names = setup.tools.map(({ name, tool }) => (name === tool ? name : `${tool} → ${name}`));
  return (
    <dl className="facts rounded-md border pr-1 pl-2.5 text-xs/7">
      <dt>{t('System prompt')}</dt>
      <dd>
        <ModelText text={setup.system} whenEmpty={t('None')} />
      </dd>
      <dt>{t('Tools')}</dt>
      <dd>
        <ModelText text={names.join(', ')} whenEmpty={t('None')} />
      </dd>
      <dt>{t('Step limit')}</dt>
      <dd>{setup.maxSteps}</dd>
    </dl>
  );
}

function Ending({ turn, sender }: { turn: TurnView; sender?: Sender }) {
  const isRunning = useSessionValue(({ live, recording }) => live !== undefined || recording?.following);
  const last = turn.steps.at(-1);
  if (isActive(turn) && !isRunning) return <Notice>{t('The trace ends before this turn did.')}</Notice>;
  switch (turn.state) {
    case 'running':
      return (
        (!last || last.calls.every(({ state }) => state === 'done')) && (
          <p className="flex items-center gap-2 text-muted">
            <Spinner />
            {last?.isStreaming && (last.text || last.reasoning)
              ? t('The model is writing…')
              : last?.retry
                ? t('{cause} Trying again…', { cause: translate(last.retry.cause) })
                : t('Waiting for the model…')}
          </p>
        )
      );
    case 'failed':
      return (
        <div role="alert">
          <Notice tone="bad" title={t('The model did not finish its answer')}>
            <p className="whitespace-pre-line">{turn.problem && <Prose text={translate(turn.problem)} />}</p>
            {sender && (
              <Button icon={RotateCw} disabled={!sender.canSend} onClick={() => askAgain(sender, turn)}>
                {t('Try again')}
              </Button>
            )}
          </Notice>
        </div>
      );
    case 'max-steps':
      return (
        <Notice tone="warn" title={t('The step limit was reached')}>
          {sender
            ? t('The model still wanted to use tools. Send a message to let it go on, or raise the limit under Setup.')
            : t('The model still wanted to use tools.')}
        </Notice>
      );
    case 'skipped':
      return (
        <Notice>
          {t('The run ends here, because this call is not allowed to run. Nothing more was sent to the model.')}
        </Notice>
      );
    case 'stopped':
      return <Notice>{t('Stopped before the model finished.')}</Notice>;
    case 'answered':
      return !last?.text.trim() && <Notice>{t('The model ended its turn with no text.')}</Notice>;
    default:
      return null;
  }
}

/** How often the servers of a turn have restarted since it began. One that was closed does not count. */
function useRestartCount(turn: TurnView | null | undefined): number {
  const own = useSessionValue(({ overview }) => overview.connection) ?? 0;
  const isLive = useIsLive();
  const others = useBackend(({ app }) =>
    (app?.sessions ?? []).reduce(
      (sum, { id, overview: { connection } }) => sum + connection - (turn?.otherConnections[id] ?? connection),
      0,
    ),
  );
  return own - (turn?.connection ?? own) + (isLive ? others : 0);
}

function RestartOffer({ turn, sender }: { turn: TurnView; sender: Sender }) {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed || !sender.canSend) return null;
  return (
    <Notice tone="accent">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <p className="flex-1 basis-56">
          {Object.keys(turn.otherConnections).length > 0
            ? t('A server of this chat has restarted since you asked this. See whether the model now does the same.')
            : t('The server has restarted since you asked this. See whether the model now does the same.')}
        </p>
        <Button variant="primary" icon={RotateCw} onClick={() => askAgain(sender, turn)}>
          {t('Ask again and compare')}
        </Button>
        <Button variant="quiet" onClick={() => setDismissed(true)}>
          {t('Not now')}
        </Button>
      </div>
    </Notice>
  );
}

interface TurnProps {
  tree: ChatTree;
  node: TurnNode;
  /** Absent if the chat can only be read. */
  sender?: Sender;
  isLast?: boolean;
  /** The controls for the other versions of this message. */
  versions?: ReactNode;
}

/** One message of the user, and all that followed from it. */
export function Turn({ tree, node, sender, isLast, versions }: TurnProps) {
  const { data: turn, error } = useQuery('chatTurn', { turn: node.id }, node.version);
  const restarts = useRestartCount(turn);
  if (!turn) return error && <Notice tone="bad" title={error} />;
  const isOutdated = restarts > 0;
  const isContinued = tree.turns.some(({ parent }) => parent === turn.id);
  const lastDelivery = isContinued ? 'given' : turn.purpose === 'eval' ? 'never' : 'next';
  const footer = (
    <>
      <span className="wrap-anywhere tabular-nums">{[turn.model, ...describeCost(turn)].join(' · ')}</span>
      {isOutdated && <Badge>{t('from before the restart')}</Badge>}
      <span className="flex-1" />
      <RequestLinks steps={turn.steps} />
    </>
  );
  return (
    <article aria-label={t('Turn')} className="space-y-2">
      <UserMessage turn={turn} sender={sender} versions={versions} />
      {turn.steps.map((step) => (
        <ModelStep
          key={step.row}
          step={step}
          turn={turn.id}
          canDecide={sender !== undefined}
          delivery={step === turn.steps.at(-1) ? lastDelivery : 'given'}
        />
      ))}
      <Ending turn={turn} sender={sender} />
      <Disclosure
        label={t('{count, plural, =0 {No tools} one {# tool} other {# tools}} offered', { count: turn.toolCount })}
        aside={footer}
      >
        <Offered turn={turn.id} />
      </Disclosure>
      {sender && isLast && isOutdated && <RestartOffer key={restarts} turn={turn} sender={sender} />}
    </article>
  );
}
