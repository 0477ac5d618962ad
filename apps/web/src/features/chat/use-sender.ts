import { t } from '@mcp-inspect/i18n/translate';
import type { TurnView } from '@mcp-inspect/inspector/contract';
import { CHAT_LIMITS } from '@mcp-inspect/model';
import { useRef, useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useDraftsLoaded } from '../../data/drafts.ts';
import { useRoute } from '../../data/route.ts';
import { useDisabledReason, useSessionCall, useSessionId } from '../../data/session.ts';
import { attempt } from '../../ui/toasts.tsx';
import { useModelChoice } from '../model/use-model-choice.ts';
import { fetchToolChoices, type MessageDraft, showTurn, useChatServers, useChatSettings } from './chat-state.ts';

export interface Sender {
  /** Why nothing can be sent now. */
  disabledReason?: string;
  canSend: boolean;
  /** Stops the message that is being sent, or else the answer. Absent if there is neither. */
  stop?(): void;
  /** Resolves with whether the turn began. The new turn is then shown, next to `beside` if that is given. */
  send(message: MessageDraft, place: { chat?: number; parent?: number; beside?: number }): Promise<boolean>;
}

export const STEPS_PROBLEM = t('The step limit must be a whole number from 1 to {most}.', {
  most: CHAT_LIMITS.maxSteps,
});

/** Undefined if the text is not a valid limit. */
export function parseMaxSteps(text = ''): number | undefined {
  const steps = text.trim() ? Number(text.normalize('NFKC')) : CHAT_LIMITS.defaultSteps;
  return Number.isInteger(steps) && steps >= 1 && steps <= CHAT_LIMITS.maxSteps ? steps : undefined;
}

/** `answering` is the chat on screen, while it has a turn that has not ended. */
export function useSender(answering: number | undefined): Sender {
  const session = useSessionId();
  const call = useSessionCall();
  const { choice: model } = useModelChoice();
  const sessions = useChatServers();
  const [{ system, trustReadOnly, maxSteps: typedSteps }] = useChatSettings();
  const maxSteps = parseMaxSteps(typedSteps);
  const isLoaded = useDraftsLoaded();
  const isLost = useBackend(({ socketStatus }) => socketStatus === 'lost');
  const [isSending, setSending] = useState(false);
  const inFlight = useRef<{ chat?: number; isStopped?: true }>(undefined);
  const disabledReason = [
    isLost && t('This page has lost its connection to mcp-inspect.'),
    useDisabledReason(),
    !model && t('Choose a model first.'),
    !maxSteps && STEPS_PROBLEM,
  ].find((reason) => typeof reason === 'string');
  const canSend = isLoaded && !disabledReason && !isSending && !answering;
  const stopChat = (chat: number | undefined) => attempt(() => call('chatStop', { chat }));

  const send: Sender['send'] = async ({ text, attachments }, { beside, ...place }) => {
    if (!canSend || !model || inFlight.current) return false;
    inFlight.current = { chat: place.chat };
    setSending(true);
    const started = await attempt(async () =>
      call('chatSend', {
        ...place,
        text,
        attachments: attachments.map((each) => ({ ...each, session: each.session ?? session })),
        servers: await Promise.all(sessions.map(async (id) => ({ ...(await fetchToolChoices(id)), session: id }))),
        model,
        system,
        trustReadOnly,
        maxSteps,
      }),
    );
    // Stop may have reached the proxy just before the message, or just after a new chat began.
    if (started && inFlight.current.isStopped) void stopChat(started.chat);
    inFlight.current = undefined;
    setSending(false);
    const route = useRoute.getState();
    if (started && route.session === session && route.tab === 'chat') showTurn(started.turn, beside);
    return started !== undefined;
  };
  function stop() {
    if (inFlight.current) inFlight.current.isStopped = true;
    void stopChat(inFlight.current ? inFlight.current.chat : answering);
  }
  return { disabledReason, canSend, send, stop: isSending || answering ? stop : undefined };
}

/** Starts a new branch at this turn, with the tools and settings of now. */
export function askAgain(sender: Sender, turn: TurnView, text = turn.text): Promise<boolean> {
  const attachments = turn.attachments.map(({ session, kind, id, arguments: args }) => ({
    session,
    kind,
    id,
    arguments: args,
  }));
  const isWorthComparing = turn.steps.some((step) => step.text || step.calls.length > 0);
  return sender.send(
    { text, attachments },
    { chat: turn.chat, parent: turn.parent, beside: isWorthComparing ? turn.id : undefined },
  );
}
