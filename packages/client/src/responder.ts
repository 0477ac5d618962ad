import { setTimeout as delay } from 'node:timers/promises';
import { msg } from '@mcp-inspect/i18n';
import { asObject, parsePlain, sliceAt } from '@mcp-inspect/json';
import {
  type Answer,
  type ClientSettings,
  createFailure,
  errorAnswer,
  INTERNAL_ERROR,
  idKey,
  METHOD_NOT_FOUND,
  type Message,
  type Question,
} from '@mcp-inspect/protocol';
import { type Connection, frameText } from './connection.ts';
import { HostedTasks, RELATED_TASK, withRelatedTask } from './hosted-tasks.ts';
import { unlessAborted } from './waiting.ts';

/** Asks the user a question. The signal aborts when the answer is no longer wanted. */
export type Ask = (question: Question, signal: AbortSignal) => Promise<Answer>;

const CAPABILITY_OF_METHOD = new Map([
  ['roots/list', 'roots'],
  ['elicitation/create', 'elicitation'],
  ['sampling/createMessage', 'sampling'],
]);
const MAX_OPEN_QUESTIONS = 100;
const CANCEL_GRACE_MS = 1000;
const CALL_FAILED = Symbol('call failed');
const CALL_ENDED = createFailure('cancelled', msg('question.call-ended', 'The call that asked this has ended.'));

/** Only a question for the user pauses timeouts. Otherwise pings could keep a hung call from timing out. */
export const needsUser = (method: string): boolean => CAPABILITY_OF_METHOD.has(method) && method !== 'roots/list';

/** Answers a server's requests and `inputRequests`, in every protocol version. */
export class Responder {
  private readonly open = new Map<string | undefined, AbortController>();
  private readonly tasks = new HostedTasks();

  constructor(
    private readonly ask: Ask,
    private readonly client: () => { roots: ClientSettings['roots']; capabilities: string },
  ) {}

  /** Answers one question. Resolves with undefined if the signal aborts first. */
  async answer(question: Question, signal: AbortSignal): Promise<Answer | undefined> {
    const { method } = question;
    if (method === 'ping') return { result: '{}' };
    const capability = CAPABILITY_OF_METHOD.get(method);
    if (!capability) return errorAnswer(METHOD_NOT_FOUND, 'Method not found');
    if (!this.declares(capability)) {
      return errorAnswer(METHOD_NOT_FOUND, `The client did not declare the ${capability} capability`);
    }
    if (method === 'roots/list') return { result: JSON.stringify({ roots: this.client().roots }) };
    if (this.open.size > MAX_OPEN_QUESTIONS)
      return errorAnswer(INTERNAL_ERROR, `More than ${MAX_OPEN_QUESTIONS} requests are waiting`);
    return unlessAborted(this.ask(question, signal), signal);
  }

  /** Answers a JSON-RPC request from the server. Servers send these only up to 2025-11-25. */
  async handleRequest(connection: Connection, request: Message, seq: number, http?: number): Promise<void> {
    const { id, method = '', params, text } = request;
    const cancellation = new AbortController();
    const cancel = () => cancellation.abort();
    this.open.set(id, cancellation);
    connection.signal.addEventListener('abort', cancel);
    const supportsTasks = this.declares('tasks');
    const isForUser = needsUser(method);
    const causes = isForUser ? connection.possibleCauses(http) : [];
    const question = { method, params: sliceAt(text, ['params']) ?? '{}', seq, causes: causes.map((call) => call.seq) };
    const answering = Promise.resolve(
      (supportsTasks && this.tasks.serve(request)) || this.answer(question, cancellation.signal),
    );
    const isTask = isForUser && supportsTasks && params.task !== undefined;
    if (isTask) connection.send(frameText({ id, ...this.tasks.create(answering, cancel) }));
    const answerOrCallFailure = Promise.all((isTask ? [] : causes).map(({ done }) => done)).then(async (outcomes) =>
      outcomes.some(({ failure }) => failure) ? CALL_FAILED : answering,
    );
    const waiting = Promise.race([answering, answerOrCallFailure]);
    const given = await (isForUser ? connection.pending.pauseTimeoutsDuring(waiting, causes) : waiting);
    if (given === CALL_FAILED) cancel();
    const answer = given === CALL_FAILED ? await this.answerAfterCallEnded(connection, request, seq) : given;
    connection.signal.removeEventListener('abort', cancel);
    this.open.delete(id);
    const relatedTask = sliceAt(text, ['params', '_meta', RELATED_TASK]);
    if (answer && !isTask) connection.send(frameText({ id, ...withRelatedTask(answer, relatedTask) }));
  }

  /**
   * Answers a question whose call has ended, because a server that ignores the cancellation still waits for an answer.
   * Returns nothing if the server seems to have dropped the question: the Python SDK logs such an answer as an error.
   */
  private async answerAfterCallEnded(
    connection: Connection,
    { id, method }: Message,
    seq: number,
  ): Promise<Answer | undefined> {
    if (connection.signal.aborted) return undefined;
    const { lateReplies } = connection.pending;
    const withdrawn = new AbortController();
    this.open.set(id, withdrawn);
    connection.recordAbandon(seq, CALL_ENDED);
    await delay(CANCEL_GRACE_MS, undefined, { ref: false });
    if (withdrawn.signal.aborted || connection.pending.lateReplies > lateReplies) return undefined;
    return method === 'elicitation/create'
      ? { result: '{"action":"cancel"}' }
      : errorAnswer(INTERNAL_ERROR, CALL_ENDED.message);
  }

  handleCancellation({ params }: Message): void {
    this.open.get(idKey(params.requestId))?.abort();
  }

  private declares(capability: string): boolean {
    return capability in asObject(parsePlain(this.client().capabilities));
  }
}
