import { msg, sentences } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asObject, asString, isObject } from '@mcp-inspect/json';
import type { Failure } from './failure.ts';
import type { Message } from './message.ts';
import { findShapeFault, type ShapeFault } from './result-shape.ts';

export const STATUSES = ['pending', 'ok', 'tool error', 'error', 'invalid', 'cancelled', 'timed out', 'late'] as const;
export type Status = (typeof STATUSES)[number];

/** What a reply says about its call. */
export interface Verdict {
  status: Status;
  /** The path of the result or error in the message. */
  path: JsonPath;
  fault?: ShapeFault;
}

const NOT_JSON_RPC = msg('reply.not-json-rpc', 'The reply is not valid JSON-RPC.');

export const wantsInput = (reply: Message): boolean => asObject(reply.result).resultType === 'input_required';

/** The id of the task that a reply returns instead of a result, in any revision. */
export function startedTaskId(reply: Message): string | undefined {
  const result = asObject(reply.result);
  if (result.resultType === 'task') return asString(result.taskId);
  return 'content' in result ? undefined : asString(asObject(result.task).taskId);
}

function judgeResult(method: string, result: unknown, path: JsonPath): Verdict {
  const fault = findShapeFault(method, asObject(result), path);
  if (fault) return { status: 'invalid', path, fault };
  return { status: method === 'tools/call' && asObject(result).isError === true ? 'tool error' : 'ok', path };
}

function judgeTaskState(method: string, reply: Message): Verdict {
  const task = asObject(reply.result);
  if (task.status === 'completed' && isObject(task.result))
    return judgeResult(method, task.result, ['result', 'result']);
  if (task.status === 'failed' && isObject(task.error)) return { status: 'error', path: ['result', 'error'] };
  return { status: task.status === 'cancelled' ? 'cancelled' : 'pending', path: ['result'] };
}

/**
 * Judges a reply to a call of `method`. If the reply answers a `tasks/*` request about that call, `via` is that
 * request's method. The status stays `pending` while the call waits for input or runs as a task.
 */
export function judgeReply(method: string, reply: Message, via = method): Verdict {
  if (reply.fault) {
    const path = reply.result === undefined ? [] : ['result'];
    const message = sentences(NOT_JSON_RPC, reply.fault);
    return { status: 'invalid', path, fault: { path: [], message } };
  }
  if (reply.result === undefined) return { status: 'error', path: ['error'] };
  if (via !== method && via !== 'tasks/result') return judgeTaskState(method, reply);
  const isPending = wantsInput(reply) || (!method.startsWith('tasks/') && startedTaskId(reply) !== undefined);
  return isPending ? { status: 'pending', path: ['result'] } : judgeResult(method, reply.result, ['result']);
}

export function statusOfFailure({ kind }: Failure): Status {
  return kind === 'timeout' ? 'timed out' : kind === 'cancelled' ? 'cancelled' : 'error';
}
