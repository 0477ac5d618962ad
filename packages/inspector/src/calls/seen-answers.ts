import { needsUser } from '@mcp-inspect/client';
import { membersOf, sliceAt, stringAt, withMember } from '@mcp-inspect/json';
import { writeAnswer } from '@mcp-inspect/protocol';
import { exchange, type TraceView, valueText } from '@mcp-inspect/trace';

/** Returns an empty list for a question that needs no user input, such as `roots/list`. */
function answerTo(request: string | undefined, result: string | undefined): string[] {
  const question = { method: stringAt(request, ['method']) ?? '', params: sliceAt(request, ['params']) ?? '{}' };
  if (!needsUser(question.method)) return [];
  return [result?.startsWith('{') ? writeAnswer(withMember(result, '_meta', undefined), question) : '"decline"'];
}

/**
 * Since 2026-07-28, the server's questions are inside its replies to the call, and the answers are inside the call's
 * next requests.
 */
function answersInRounds(view: TraceView, row: number): string[] {
  const asked = new Map<string, string>();
  return [...view.conversation.rows.entries(row)].flatMap((ref) => {
    const text = view.entries.load(ref).message?.text;
    const given = new Map(membersOf(sliceAt(text, ['params', 'inputResponses'])));
    for (const [key, request] of membersOf(sliceAt(text, ['result', 'inputRequests']))) asked.set(key, request);
    return [...asked].flatMap(([key, request]) =>
      given.has(key) && asked.delete(key) ? answerTo(request, given.get(key)) : [],
    );
  });
}

/** Before 2026-07-28, a question is a separate request from the server. It is matched to a call by time only. */
function answersToRequests(view: TraceView, row: number): string[] {
  const { rows } = view.conversation;
  const scopeOf = (each: number) => {
    const { event } = view.entries.load(rows.first(each));
    return event.type === 'frame' ? event.scope : undefined;
  };
  const end = rows.ending(row)?.seq ?? 0;
  const answers: string[] = [];
  for (let other = row + 1; other <= rows.count && rows.first(other).seq < end; other++) {
    const isQuestion = rows.from(other) === 'server' && needsUser(rows.method(other) ?? '');
    const reply = isQuestion && scopeOf(other) === scopeOf(row) ? exchange(view, { row: other })?.reply : undefined;
    if (!reply) continue;
    const result = valueText(view, { ...reply, path: ['result'] }) ?? undefined;
    answers.push(...answerTo(view.entries.load(rows.first(other)).message?.text, result));
  }
  return answers;
}

/** The client's answers during a call, in order, in the format of a saved call. */
export const recordedAnswers = (view: TraceView, row: number): string[] => [
  ...answersInRounds(view, row),
  ...answersToRequests(view, row),
];
