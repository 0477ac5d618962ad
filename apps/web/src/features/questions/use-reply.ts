import type { Answer } from '@mcp-inspect/protocol';
import { useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useDraft } from '../../data/drafts.ts';
import { useSessionCall, useSessionId } from '../../data/session.ts';
import { attempt } from '../../ui/toasts.tsx';

/** What was typed in reply to one question, and how to send the answer. */
export function useReply<Typed>(id: number) {
  const session = useSessionId();
  const call = useSessionCall();
  // Questions are answered one at a time, so one draft is enough. It records which question it is for.
  const [draft, setDraft] = useDraft<{ session: string; question: number; typed: Typed }>('answer');
  const [sending, setSending] = useState(false);
  const isConnected = useBackend(({ socketStatus }) => socketStatus === 'open');
  async function send(answer: Answer) {
    setSending(true);
    await attempt(async () => {
      await call('answer', { question: id, answer });
      setDraft(undefined);
    });
    setSending(false);
  }
  return {
    typed: draft?.session === session && draft.question === id ? draft.typed : undefined,
    setTyped: (typed: Typed) => setDraft({ session, question: id, typed }),
    canSend: isConnected && !sending,
    send,
  };
}
