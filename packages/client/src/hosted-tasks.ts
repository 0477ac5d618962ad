import { asString, sliceAt, typeOf, withDefaults, withMember } from '@mcp-inspect/json';
import { type Answer, errorAnswer, INTERNAL_ERROR, INVALID_PARAMS, type Message } from '@mcp-inspect/protocol';

export const RELATED_TASK = 'io.modelcontextprotocol/related-task';
const POLL_INTERVAL_MS = 1000;
const MAX_TASKS = 1000;

interface Task {
  state: { taskId: string; status: string; createdAt: string; lastUpdatedAt: string; ttl: null; pollInterval: number };
  /** Resolves with undefined if the task is cancelled. */
  answer: Promise<Answer | undefined>;
  cancel(): void;
}

/** Requests that a 2025-11-25 server sent as tasks. The server gets a task id at once, and polls for the answer. */
export class HostedTasks {
  private readonly byId = new Map<string | undefined, Task>();

  create(answer: Task['answer'], cancel: () => void): Answer {
    const createdAt = new Date().toISOString();
    const taskId = crypto.randomUUID();
    const state = {
      taskId,
      status: 'working',
      createdAt,
      lastUpdatedAt: createdAt,
      ttl: null,
      pollInterval: POLL_INTERVAL_MS,
    };
    const settled = answer.then((given) => {
      state.status = !given ? 'cancelled' : 'result' in given ? 'completed' : 'failed';
      state.lastUpdatedAt = new Date().toISOString();
      return given;
    });
    this.byId.set(taskId, { state, answer: settled, cancel });
    if (this.byId.size > MAX_TASKS) this.byId.delete(this.byId.keys().next().value);
    return { result: JSON.stringify({ task: state }) };
  }

  /** Answers `tasks/get`, `tasks/result` and `tasks/cancel`. Returns undefined for any other method. */
  serve({ method, params }: Message): Promise<Answer> | Answer | undefined {
    if (method !== 'tasks/get' && method !== 'tasks/result' && method !== 'tasks/cancel') return undefined;
    const task = this.byId.get(asString(params.taskId));
    if (!task) return errorAnswer(INVALID_PARAMS, 'Unknown task');
    const status = () => ({ result: JSON.stringify(task.state) });
    if (method === 'tasks/get') return status();
    if (method === 'tasks/result') return task.answer.then((answer) => resultOf(task.state.taskId, answer));
    if (task.state.status !== 'working') return errorAnswer(INVALID_PARAMS, `The task is already ${task.state.status}`);
    task.cancel();
    return task.answer.then(status);
  }
}

function resultOf(taskId: string, answer: Answer | undefined): Answer {
  return answer
    ? withRelatedTask(answer, JSON.stringify({ taskId }))
    : errorAnswer(INTERNAL_ERROR, 'The task was cancelled');
}

/**
 * Adds the task to `_meta`, as every message about a task must. A hand-written answer that is not an object is left
 * unchanged.
 */
export function withRelatedTask(answer: Answer, task: string | undefined): Answer {
  if (task === undefined || 'error' in answer) return answer;
  const meta = sliceAt(answer.result, ['_meta']) ?? '{}';
  if (typeOf(answer.result) !== 'object' || typeOf(meta) !== 'object') return answer;
  return { result: withMember(answer.result, '_meta', withDefaults(meta, { [RELATED_TASK]: task })) };
}
