import type { Side } from '@mcp-inspect/protocol';
import { judgeReply, type Message, type Status, subjectOf } from '@mcp-inspect/protocol';
import type { Filter, RowFacts } from '@mcp-inspect/trace';
import { foldForSearch, levelNamed } from '@mcp-inspect/trace';
import type { OpenRequest } from '../open-requests.ts';

export interface Candidate {
  from: Side;
  message: Message;
  /** For a reply: what it answers. */
  request?: OpenRequest;
}

function statusOf({ message, request }: Candidate): Status | undefined {
  if (request) return judgeReply(request.message.method ?? '', message).status;
  if (message.kind === 'request') return 'pending';
  return message.kind === 'notification' && !message.fault ? undefined : 'invalid';
}

/** Describes the message as a log row for the filter. `from` is the sender, so that a filter can choose a direction. */
function factsOf(candidate: Candidate): RowFacts {
  const { from, message, request } = candidate;
  const requestOrSelf = request?.message ?? message;
  return {
    kind: () =>
      requestOrSelf.kind === 'request' || requestOrSelf.kind === 'notification' ? requestOrSelf.kind : 'frame',
    from: () => from,
    method: () => requestOrSelf.method,
    name: () => subjectOf(requestOrSelf),
    level: () => (message.method === 'notifications/message' ? levelNamed(message.params.level) : undefined),
    status: () => statusOf(candidate),
    durationMs: () => request && performance.now() - request.seenAt,
  };
}

export function matches({ tests, words }: Filter, candidate: Candidate): boolean {
  const facts = factsOf(candidate);
  if (!tests.every((test) => test(facts, 0))) return false;
  if (words.length === 0) return true;
  const text = foldForSearch(`${candidate.request?.message.text ?? ''}\n${candidate.message.text}`);
  return words.every((word) => text.includes(word.text) !== word.negated);
}
