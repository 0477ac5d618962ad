// Rules that follow state over many messages: the ids of the server's requests, and the status of its tasks.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asString, clip, isObject, type PlainObject } from '@mcp-inspect/json';
import { isModern, requestKey } from '@mcp-inspect/protocol';
import type { Placement } from '@mcp-inspect/trace';
import { inMessage, revisionOf } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const MAX_ENTRIES = 10_000;
const FINAL_STATES = ['completed', 'failed', 'cancelled'];
const STATES = ['working', 'input_required', ...FINAL_STATES];
/** The field that a task must have in each state, since 2026-07-28. */
const REQUIRED_FIELDS = new Map([
  ['completed', 'result'],
  ['failed', 'error'],
  ['input_required', 'inputRequests'],
]);

function setBounded<Value>(known: Map<string, Value>, key: string, value: Value): void {
  if (known.size >= MAX_ENTRIES) known.clear();
  known.set(key, value);
}

const reusedId: Rule = {
  id: 'reused-id',
  severity: 'error',
  summary: msg('check.reused-id.summary', 'The server gives two of its own requests the same id in one session.'),
  source: spec('Messages: Requests', 'basic#requests'),
  watch({ report }) {
    const methods = new Map<string, string>();
    return {
      connect: () => methods.clear(),
      // In a tap, a new host can start a session without a `connect` event, so `initialize` resets the ids too.
      clientMessage: ({ message }) => message.method === 'initialize' && methods.clear(),
      serverMessage(placement, frame) {
        const { kind, id = '', method = '', fault } = placement.message;
        if (kind !== 'request' || fault) return;
        const key = requestKey({ from: 'server', scope: frame.scope }, clip(id, 200));
        const earlier = methods.get(key);
        setBounded(methods, key, clip(method));
        if (earlier === undefined) return;
        report({
          ...inMessage(placement, frame, ['id']),
          message: msg(
            'check.reused-id.message',
            "The server's request {method} has the id {id}, which its earlier request {earlier} also had. The answers can be mixed up.",
            { method: quoted(method), id: clip(id, 40), earlier: quoted(earlier) },
          ),
          fix: msg(
            'check.reused-id.fix',
            'Number your requests with one counter for the whole session, and do not copy the id of the call.',
          ),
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
  const [result, requestMessage] = [message.result, request?.message];
  if (!isObject(result) || !requestMessage) return undefined;
  if (result.resultType === 'task') return { task: result, path: ['result'], isNew: true };
  if (requestMessage.params.task && isObject(result.task))
    return { task: result.task, path: ['result', 'task'], isNew: true };
  const isAnswer =
    requestMessage.method === 'tasks/get' || (requestMessage.method === 'tasks/cancel' && 'status' in result);
  return isAnswer ? { task: result, path: ['result'] } : undefined;
}

const invalidTask: Rule = {
  id: 'invalid-task',
  severity: 'error',
  summary: msg(
    'check.invalid-task.summary',
    'A task has no id or an unknown status, changes after its end, or lacks a field that its status requires.',
  ),
  source: spec('Tasks', 'basic/utilities/tasks'),
  watch({ conversation, report }) {
    const finalStatuses = new Map<string, { status: string; seq: number }>();
    return {
      connect: () => finalStatuses.clear(),
      serverMessage(placement, frame) {
        const found = taskIn(placement);
        if (!found) return;
        const { task, path, isNew } = found;
        const reportField = (member: string, message: Translatable, fix: Translatable) =>
          report({ ...inMessage(placement, frame, [...path, member]), group: `${member} ${fix.code}`, message, fix });
        const [id, status = ''] = [asString(task.taskId), asString(task.status)];
        if (id === undefined)
          return reportField(
            'taskId',
            msg('check.invalid-task.no-id', 'A task has no `taskId`, or it is not a string.'),
            msg('check.invalid-task.no-id-fix', 'Give each task a unique string as its `taskId`.'),
          );
        const label = quoted(id);
        if (!STATES.includes(status))
          return reportField(
            'status',
            msg('check.invalid-task.status', 'The task {task} has the status {status}, which is not valid.', {
              task: label,
              status: quoted(status),
            }),
            msg('check.invalid-task.status-fix', 'The valid statuses are {states}.', { states: STATES }),
          );
        const key = requestKey({ from: 'server', scope: frame.scope }, clip(id, 200));
        const end = finalStatuses.get(key);
        // Over HTTP, a notification can arrive before the reply to an earlier request.
        const isStale = end && (placement.request ? placement.request.event.seq < end.seq : frame.http !== undefined);
        if (end && end.status !== status && !isStale) {
          const fix = msg(
            'check.invalid-task.changed-fix',
            'Keep the first final status, even if the work goes on, and give each task a new id.',
          );
          reportField(
            'status',
            msg(
              'check.invalid-task.changed',
              'The task {task} was {before}, and is now {status}. A final status must not change.',
              { task: label, before: end.status, status },
            ),
            fix,
          );
        }
        if (!end && FINAL_STATES.includes(status)) setBounded(finalStatuses, key, { status, seq: frame.seq });
        const field = REQUIRED_FIELDS.get(status);
        if (field && !isNew && isModern(revisionOf(conversation, placement)) && !isObject(task[field]))
          reportField(
            field,
            msg('check.invalid-task.missing-field', 'The task {task} is {status}, but has no `{field}`.', {
              task: label,
              status,
              field,
            }),
            msg('check.invalid-task.missing-field-fix', 'Send `{field}` with that status.', { field }),
          );
      },
    };
  },
};

export const lifetimeRules = [reusedId, invalidTask];
