import { formatPath, type JsonPath } from '@mcp-inspect/json/path';
import { asObject, asString, isObject } from '@mcp-inspect/json/plain';
import type { Failure } from './failure.ts';
import type { Message } from './message.ts';
import { findShapeFault } from './result-shape.ts';

export const STATUSES = ['pending', 'ok', 'tool error', 'error', 'invalid', 'cancelled', 'timed out', 'late'] as const;
export type Status = (typeof STATUSES)[number];

/** What a reply says about its call. */
export interface Verdict {
  status: Status;
  /** Where the result or error stands in the message. */
  path: JsonPath;
  fault?: { path: JsonPath; message: string };
}

export const wantsInput = (reply: Message): boolean => asObject(reply.result).resultType === 'input_required';

/** The id of the task that a reply hands over in place of a result, in either era. */
export function startedTaskId(reply: Message): string | undefined {
  const result = asObject(reply.result);
  if (result.resultType === 'task') return asString(result.taskId);
  return 'content' in result ? undefined : asString(asObject(result.task).taskId);
}

function judgeResult(method: string, result: unknown, path: JsonPath): Verdict {
  const fault = findShapeFault(method, asObject(result), path);
  if (fault) {
    return { status: 'invalid', path, fault: { ...fault, message: `${formatPath(fault.path)} ${fault.message}` } };
  }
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
 * Judges a reply to a call of `method`. `via` is the request really answered, when that was a question about the
 * call's task. The status stays `pending` while the call goes on, in an input round or as a task.
 */
export function judgeReply(method: string, reply: Message, via = method): Verdict {
  if (reply.fault) {
    const path = reply.result === undefined ? [] : ['result'];
    return { status: 'invalid', path, fault: { path: [], message: `The frame breaks JSON-RPC: ${reply.fault}` } };
  }
  if (reply.result === undefined) return { status: 'error', path: ['error'] };
  if (via !== method && via !== 'tasks/result') return judgeTaskState(method, reply);
  const goesOn = wantsInput(reply) || (!method.startsWith('tasks/') && startedTaskId(reply) !== undefined);
  return goesOn ? { status: 'pending', path: ['result'] } : judgeResult(method, reply.result, ['result']);
}

export function statusOfFailure({ kind }: Failure): Status {
  return kind === 'timeout' ? 'timed out' : kind === 'cancelled' ? 'cancelled' : 'error';
}
