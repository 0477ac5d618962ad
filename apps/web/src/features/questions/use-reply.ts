import type { Answer } from '@mcp-inspect/protocol';
import { useState } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useDraft } from '../../data/drafts.ts';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { attempt } from '../../ui/toasts.tsx';

/** The draft of the answer to one question, and a function that sends the answer. */
export function useReply<Typed>(id: number) {
  const call = useSessionCall();
  // The key comes from the question's content, so the draft is found when a restarted server asks again.
  const key = useSessionValue(({ live }) => {
    const { method = '', digest } = live?.questions.find((question) => question.id === id) ?? {};
    return `${method.split('/')[0]} ${digest}`;
  });
  const [typed, setTyped] = useDraft<Typed>(key ?? '');
  const [sending, setSending] = useState(false);
  const isConnected = useBackend(({ socketStatus }) => socketStatus === 'open');
  async function send(answer: Answer) {
    setSending(true);
    await attempt(async () => {
      await call('answer', { question: id, answer });
      setTyped(undefined);
    });
    setSending(false);
  }
  return { typed, setTyped, canSend: isConnected && !sending, send };
}
