// What a server must keep to over many messages: the ids of its requests, and the states of its tasks.

import type { JsonPath } from '@mcp-inspect/json/path';
import { asString, isObject, type PlainObject } from '@mcp-inspect/json/plain';
import { clip } from '@mcp-inspect/json/text';
import { requestKey } from '@mcp-inspect/protocol/request-map';
import { isModern } from '@mcp-inspect/protocol/spec';
import type { Placement } from '@mcp-inspect/trace/log/exchanges';
import { inMessage, revisionOf } from '../places.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { inWords, quoted } from '../wording.ts';

const REMEMBERED = 10_000;
const ENDED = ['completed', 'failed', 'cancelled'];
const STATES = ['working', 'input_required', ...ENDED];
/** What a task of 2026-07-28 carries in each state. Earlier, `tasks/result` fetched it. */
const CARRIED = new Map([
  ['completed', 'result'],
  ['failed', 'error'],
  ['input_required', 'inputRequests'],
]);

function remember<Value>(known: Map<string, Value>, key: string, value: Value): void {
  if (known.size >= REMEMBERED) known.clear();
  known.set(key, value);
}

const reusedId: Rule = {
  id: 'reused-id',
  severity: 'error',
  summary: 'The server gives two of its own requests the same id in one session.',
  source: spec('Messages: Requests', 'basic#requests'),
  watch({ report }) {
    const methods = new Map<string, string>();
    return {
      connect: () => methods.clear(),
      // The hosts behind one tap come and go without a new connection.
      clientMessage: ({ message }) => message.method === 'initialize' && methods.clear(),
      serverMessage(placement, frame) {
        const { kind, id = '', method = '', fault } = placement.message;
        if (kind !== 'request' || fault) return;
        const key = requestKey({ from: 'server', scope: frame.scope }, clip(id, 200));
        const earlier = methods.get(key);
        remember(methods, key, clip(method));
        if (earlier === undefined) return;
        report({
          ...inMessage(placement, frame, ['id']),
          message: `The server's request ${quoted(method)} has the id ${clip(id, 40)}, which its ${quoted(earlier)} had. Answers can be mixed up.`,
          fix: 'Number your requests with one counter for the whole session, and do not copy the id of the call.',
        });
      },
    };
  },
};

interface TaskReport {
  task: PlainObject;
  path: JsonPath;
  isNew?: boolean;
}

function taskIn({ message, request }: Placement): TaskReport | undefined {
  if (message.method?.startsWith('notifications/tasks')) return { task: message.params, path: ['params'] };
  const [result, asked] = [message.result, request?.message];
  if (!isObject(result) || !asked) return undefined;
  if (result.resultType === 'task') return { task: result, path: ['result'], isNew: true };
  if (asked.params.task && isObject(result.task)) return { task: result.task, path: ['result', 'task'], isNew: true };
  const isAnswer = asked.method === 'tasks/get' || (asked.method === 'tasks/cancel' && 'status' in result);
  return isAnswer ? { task: result, path: ['result'] } : undefined;
}

const invalidTask: Rule = {
  id: 'invalid-task',
  severity: 'error',
  summary: 'A task has no id or an unknown status, changes after its end, or lacks what its status calls for.',
  source: spec('Tasks', 'basic/utilities/tasks'),
  watch({ conversation, report }) {
    const ends = new Map<string, { status: string; seq: number }>();
    return {
      connect: () => ends.clear(),
      serverMessage(placement, frame) {
        const found = taskIn(placement);
        if (!found) return;
        const { task, path, isNew } = found;
        const say = (member: string, message: string, fix: string) =>
          report({ ...inMessage(placement, frame, [...path, member]), group: fix, message, fix });
        const [id, status = ''] = [asString(task.taskId), asString(task.status)];
        if (id === undefined) return say('taskId', 'A task has no `taskId` that is a string.', 'Give it a unique one.');
        const label = `The task ${quoted(id)}`;
        if (!STATES.includes(status))
          return say('status', `${label} has the status ${quoted(status)}.`, `The states are ${inWords(STATES)}.`);
        const key = requestKey({ from: 'server', scope: frame.scope }, clip(id, 200));
        const end = ends.get(key);
        // Over HTTP a notification can overtake the answer to an earlier question.
        const isStale = end && (placement.request ? placement.request.event.seq < end.seq : frame.http !== undefined);
        if (end && end.status !== status && !isStale) {
          const fix = 'Keep the first final status, even if the work goes on, and give each task a new id.';
          say('status', `${label} was ${end.status}, and is now ${status}.`, fix);
        }
        if (!end && ENDED.includes(status)) remember(ends, key, { status, seq: frame.seq });
        const carried = CARRIED.get(status);
        if (carried && !isNew && isModern(revisionOf(conversation, placement)) && !isObject(task[carried]))
          say(carried, `${label} is ${status}, but has no \`${carried}\`.`, `Send \`${carried}\` with that status.`);
      },
    };
  },
};

export const lifetimeRules = [reusedId, invalidTask];
