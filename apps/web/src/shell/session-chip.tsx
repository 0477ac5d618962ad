import type { Phase } from '@mcp-inspect/trace/connection';
import { describeTarget } from '@mcp-inspect/trace/target';
import { X } from 'lucide-react';
import { useBackend } from '../backend/backend.ts';
import { useSession, useSessionCall } from '../backend/session.ts';
import { HeldBadge } from '../breakpoints/marks.tsx';
import { Badge } from '../ui/badge.tsx';
import { IconButton } from '../ui/button.tsx';
import { attempt } from '../ui/toasts.tsx';
import { navigate, showSession, useRoute } from './route.ts';
import { numberAmongNamesakes, sessionName } from './session-name.ts';

const STATES: Record<Phase | 'recorded' | 'unknown', { word: string; colour: string }> = {
  connecting: { word: 'connecting', colour: 'text-warn' },
  ready: { word: 'connected', colour: 'text-ok' },
  closed: { word: 'disconnected', colour: 'text-muted' },
  failed: { word: 'failed', colour: 'text-bad' },
  recorded: { word: 'recorded', colour: 'text-muted' },
  unknown: { word: 'offline', colour: 'text-muted' },
};

const reveal = (chip: HTMLElement | null) => void chip?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

export function SessionChip({ shown, brief }: { shown: boolean; brief: boolean }) {
  const session = useSession();
  const call = useSessionCall();
  const isExported = useBackend((state) => state.isExported);
  const linked = useBackend(({ link }) => link === 'open');
  const { id, target, overview, live, recording } = session;
  const number = useBackend(({ app }) => numberAmongNamesakes(session, app?.sessions ?? []));
  const isOneOfMany = useBackend(({ app }) => (app?.sessions.length ?? 0) > 1);
  const name = sessionName(session);
  const suffix = number > 1 ? ` #${number}` : '';
  const phase = overview.failure?.kind === 'cancelled' ? 'closed' : overview.phase;
  const { word, colour } = STATES[recording?.following === false ? 'recorded' : linked ? phase : 'unknown'];
  const facts = [overview.serverVersion, overview.transport, overview.revision].filter(Boolean).join(' · ');
  const show = () =>
    useRoute.getState().session === id ? navigate({ screen: undefined, edit: undefined }) : showSession(id);
  return (
    <li
      ref={shown ? reveal : undefined}
      className={`relative flex h-7.5 items-center rounded-lg border ${brief ? 'min-w-28' : isOneOfMany ? 'shrink-0' : 'min-w-56'} ${shown ? 'border-edge bg-surface shadow-xs' : 'border-transparent hover:bg-hover'}`}
    >
      <button
        type="button"
        aria-current={shown}
        title={target && describeTarget(target)}
        onClick={show}
        className="flex h-full min-w-0 flex-1 items-center gap-2 rounded-lg pl-2.5 whitespace-nowrap"
      >
        <span className={`flex items-center gap-1.5 text-xs font-medium ${colour}`}>
          <span className="size-2 rounded-full bg-current" />
          <span className={isOneOfMany && word === 'connected' ? 'sr-only' : ''}>{word}</span>
        </span>{' '}
        <span className="max-w-56 truncate font-semibold">{name}</span>
        {suffix && <span className="-ml-1 font-semibold">{suffix}</span>}{' '}
        {target && 'command' in target && target.desktop && <Badge tone="warn">as desktop</Badge>}
        {overview.tapped && <Badge>tap</Badge>}{' '}
        {!brief && (
          <span className={`shrink-1000 truncate text-xs text-muted ${isOneOfMany ? 'max-xl:hidden' : ''}`}>
            {facts}
          </span>
        )}
        {!shown && Boolean(live?.questions.length) && <Badge tone="accent">asking</Badge>}
        {!shown && <HeldBadge />}
      </button>
      {isExported ? (
        <span className="w-2.5" />
      ) : (
        <IconButton label={`Close ${name}${suffix}`} icon={X} onClick={() => attempt(() => call('closeSession', {}))} />
      )}
    </li>
  );
}
