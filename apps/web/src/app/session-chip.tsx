import { t } from '@mcp-inspect/i18n/translate';
import { describeTarget } from '@mcp-inspect/protocol';
import type { Phase } from '@mcp-inspect/trace';
import { CircleAlert, FileClock, KeyRound, Unplug, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBackend } from '../data/backend.ts';
import { navigate, showSession, useRoute } from '../data/route.ts';
import { useSession, useSessionCall } from '../data/session.ts';
import { duplicateNameNumber, sessionName } from '../data/session-name.ts';
import { HeldBadge } from '../features/breakpoints/marks.tsx';
import { Badge } from '../ui/badge.tsx';
import { IconButton } from '../ui/button.tsx';
import { Spinner } from '../ui/notice.tsx';
import { attempt } from '../ui/toasts.tsx';

/** Each state has its own icon, because a narrow chip hides the label. */
const STATES: Record<Phase | 'signIn' | 'recorded' | 'unknown', { label: string; colour: string; mark: ReactNode }> = {
  connecting: { label: t('connecting'), colour: 'text-warn', mark: <Spinner /> },
  ready: { label: t('connected'), colour: 'text-ok', mark: <span className="size-2 rounded-full bg-current" /> },
  closed: {
    label: t('disconnected'),
    colour: 'text-muted',
    mark: <span className="size-2 rounded-full border border-current" />,
  },
  failed: { label: t('failed'), colour: 'text-bad', mark: <CircleAlert size={14} aria-hidden /> },
  signIn: { label: t('needs sign-in'), colour: 'text-warn', mark: <KeyRound size={14} aria-hidden /> },
  recorded: { label: t('recorded'), colour: 'text-muted', mark: <FileClock size={14} aria-hidden /> },
  unknown: { label: t('offline'), colour: 'text-muted', mark: <Unplug size={14} aria-hidden /> },
};

const scrollChipIntoView = (chip: HTMLElement | null) =>
  void chip?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

/** `count` is the number of chips. With more chips, each hides more details to leave room for its name. */
export function SessionChip({ shown, count }: { shown: boolean; count: number }) {
  const session = useSession();
  const call = useSessionCall();
  const isExported = useBackend((state) => state.isExported);
  const isOnline = useBackend(({ socketStatus }) => socketStatus === 'open');
  const { id, target, overview, live, recording } = session;
  const number = useBackend(({ app }) => duplicateNameNumber(session, app?.sessions ?? []));
  const isOneOfMany = count > 1;
  const isCrowded = count > 2;
  const name = sessionName(session);
  const suffix = number > 1 ? ` #${number}` : '';
  const phase = overview.failure?.kind === 'cancelled' ? 'closed' : overview.phase;
  const state =
    recording?.following === false ? 'recorded' : isOnline ? (session.signIn ? 'signIn' : phase) : 'unknown';
  const { label, colour, mark } = STATES[state];
  const facts = [overview.serverVersion, overview.transport, overview.revision].filter(Boolean).join(' · ');
  const isCompact = isCrowded && !shown;
  const show = () =>
    useRoute.getState().session === id ? navigate({ screen: undefined, edit: undefined }) : showSession(id);
  return (
    <li
      ref={shown ? scrollChipIntoView : undefined}
      className={`relative flex h-7.5 max-w-full items-center rounded-lg border ${shown ? 'border-edge bg-surface shadow-xs' : 'border-transparent hover:bg-hover'}`}
    >
      <button
        type="button"
        aria-current={shown}
        title={[`${name}${suffix}: ${label}`, facts, target && describeTarget(target)].filter(Boolean).join('\n')}
        onClick={show}
        className={`flex h-full min-w-0 flex-1 items-center gap-2 rounded-lg pl-2.5 whitespace-nowrap ${isCompact ? 'max-xl:pr-2' : ''}`}
      >
        <span className={`flex shrink-0 items-center gap-1.5 text-xs font-medium ${colour}`}>
          {mark}
          <span
            className={
              isOneOfMany && state === 'ready' ? 'sr-only' : isCrowded && state !== 'signIn' ? 'max-2xl:sr-only' : ''
            }
          >
            {label}
          </span>
        </span>{' '}
        <span className="max-w-56 truncate font-semibold">{name}</span>
        {suffix && <span className="-ml-1 font-semibold">{suffix}</span>}
        {target && 'command' in target && target.desktop && <Badge tone="warn"> {t('as desktop')}</Badge>}
        {overview.tapped && <Badge> {t('tap')}</Badge>}{' '}
        {(shown || !isOneOfMany) && (
          <span
            className={`max-w-max flex-1 truncate text-xs text-muted ${isCrowded ? 'max-2xl:hidden' : isOneOfMany ? 'max-xl:hidden' : ''}`}
          >
            {facts}
          </span>
        )}
        {!shown && Boolean(live?.questions.length) && <Badge tone="accent">{t('asking')}</Badge>}
        {!shown && <HeldBadge />}
      </button>
      {isExported ? (
        <span className="w-2.5" />
      ) : (
        <IconButton
          label={t('Close {name}', { name: name + suffix })}
          icon={X}
          className={isCompact ? 'max-xl:hidden' : ''}
          onClick={() => attempt(() => call('closeSession', {}))}
        />
      )}
    </li>
  );
}
