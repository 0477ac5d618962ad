// Sends calls one after another to a server that may crash or hang. Used by saved calls and by exercises.

import { setTimeout as sleep } from 'node:timers/promises';
import { type Ask, aborted, CANCELLED, type Call, type Session } from '@mcp-inspect/client';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { isObject, sliceAt } from '@mcp-inspect/json';
import {
  createFailure,
  DECLINED,
  type Failure,
  failureText,
  isModern,
  isRunMethod,
  readAnswer,
  statusOfFailure,
} from '@mcp-inspect/protocol';
import { isFormatViolation } from '@mcp-inspect/schema';
import { validateInTime } from '@mcp-inspect/schema/node';
import { type CallOutput, note, OUTPUT_GRACE_MS, readCallOutput, recentOutput } from '@mcp-inspect/trace';
import { describeOtherConnection } from '../connections.ts';
import type { Attempt } from '../reply.ts';
import type { Mask } from '../server-output.ts';
import { describeViolation, type OutputProblem } from '../violations.ts';

const PROBE_TIMEOUT_MS = 2000;

export function describeFailure(failure: Failure): Translatable {
  const message = failureText(failure);
  const stderr = (failure.stderr ?? [])
    .slice(-3)
    .map((line) => line.trim())
    .join('\n');
  return stderr ? msg('run.failure-with-stderr', '{message}\n{stderr}', { message, stderr }) : message;
}

const STOPPED = msg('run.stopped', 'The run was stopped.');

/** The session stays open after these failures, but the server may be stuck or, over HTTP, no longer running. */
const isUnresponsive = (failure: Failure | undefined) => failure?.kind === 'timeout' || failure?.kind === 'network';

const twoTurns = () => new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

interface SendOptions {
  defaultTimeoutMs?: number;
  /** Each answer is in the format of `--answer`. */
  answers?: string[];
}

/** Another session of the same target. `connect` resolves when its tools are listed, or when that has failed. */
export interface OtherConnection {
  client: Session;
  connect(): Promise<unknown>;
  /** It is still open from an earlier run. */
  isCurrent?: boolean;
}

export class Runner {
  /** The failure of the latest call that got no reply. */
  lastFailure?: Failure;
  private readonly stopping = new AbortController();
  private readonly others = new Map<string, Runner>();
  private running?: Call;
  private mayBeStuck = false;
  private stopReason?: Translatable;

  /** `reconnect` starts the server again and resolves when its tools are listed, or when that has failed. */
  constructor(
    readonly session: Session,
    private readonly reconnect: () => Promise<unknown>,
    private readonly openOther?: (name: string) => OtherConnection,
  ) {}

  /** The runner of another connection, opened at its first use. If this run cannot go on, it is this runner. */
  async other(name: string): Promise<Runner> {
    if (!this.openOther) throw new Error('This runner has only one connection.');
    if (await this.ensureConnected()) return this;
    const known = this.others.get(name);
    if (known) return known;
    const { client, connect, isCurrent } = this.openOther(name);
    if (!isCurrent) this.session.recorder.record(note(describeOtherConnection(name, 'command' in this.session.target)));
    const other = new Runner(client, connect);
    this.others.set(name, other);
    if (!isCurrent) await Promise.race([connect(), aborted(this.stopping.signal)]);
    if (this.stopping.signal.aborted) return this;
    const failure = other.connectionFailure;
    const notOpened = msg('run.other-not-opened', 'The connection “{name}” could not be opened.', { name });
    if (!client.isReady) other.stop(failure ? sentences(notOpened, describeFailure(failure)) : notOpened);
    return other;
  }

  /** `reason` is reported for the running call and for all remaining calls. */
  stop(reason?: Translatable): void {
    this.stopReason ??= reason;
    this.stopping.abort(reason ? createFailure('cancelled', reason) : CANCELLED);
    void this.running?.cancel(this.stopping.signal.reason);
    for (const other of this.others.values()) other.stop(reason);
  }

  /** Why the connection was lost, if it was. */
  get connectionFailure(): Failure | undefined {
    return this.session.isReady ? undefined : this.session.conversation.connection.failure;
  }

  /** Restarts a server that has died or is stuck. If no more calls can be sent, resolves with the reason. */
  async ensureConnected(): Promise<Translatable | undefined> {
    // Do not retry after a failed reconnect: the session may have been closed on purpose.
    const reason = this.stopReason ?? (await this.tryToReconnect());
    this.stopReason ??= reason;
    return this.stopReason;
  }

  private async tryToReconnect(): Promise<Translatable | undefined> {
    const { session } = this;
    if (this.stopping.signal.aborted) return STOPPED;
    const failure = this.mayBeStuck ? await this.probe() : undefined;
    // A server that is paused in a debugger is silent too.
    const isStuck = isUnresponsive(failure) && !(failure?.kind === 'timeout' && session.mayBeDebugged);
    this.mayBeStuck = false;
    // The end of a connection is recorded a moment after its calls have ended.
    if (!session.isReady) await new Promise(setImmediate);
    if (isStuck || this.connectionFailure) {
      const text = isStuck
        ? msg('run.reconnecting-stuck', 'The server no longer answers. Connecting again.')
        : msg('run.reconnecting-lost', 'The connection to the server was lost. Connecting again.');
      session.recorder.record(note(text));
      await this.reconnect();
    }
    if (this.stopping.signal.aborted) return STOPPED;
    if (session.isReady) return undefined;
    return this.connectionFailure
      ? sentences(msg('run.reconnect-failed', 'The server did not come back.'), describeFailure(this.connectionFailure))
      : msg('run.disconnected', 'The server was disconnected.');
  }

  async send(
    method: string,
    params: string | undefined,
    { defaultTimeoutMs, answers = [] }: SendOptions,
  ): Promise<Attempt> {
    recentOutput(this.session.conversation);
    const started = performance.now();
    const call = this.session.call(method, params, { defaultTimeoutMs });
    const { ask } = this.session;
    this.session.ask = this.askWithAnswers(call, [...answers], ask);
    this.running = call;
    const { reply, verdict, failure } = await call.done.finally(() => {
      this.session.ask = ask;
      this.running = undefined;
    });
    const [seq, durationMs] = [call.seq, performance.now() - started];
    if (failure) {
      this.lastFailure = failure;
      this.mayBeStuck = isUnresponsive(failure);
      return {
        seq,
        durationMs,
        failure,
        reply: { status: statusOfFailure(failure), problem: describeFailure(failure) },
      };
    }
    const value = verdict.fault ? undefined : sliceAt(reply.text, verdict.path);
    return { seq, durationMs, reply: { status: verdict.status, value, problem: verdict.fault?.message } };
  }

  /**
   * What the server printed during the call whose request is `seq`. Call it before the next call is sent. What was
   * printed before the reply is read within a turn or two; `waits` also gives the server time to print after it.
   */
  async outputOf(seq: number, mask: Mask, waits = false): Promise<CallOutput> {
    const { conversation } = this.session;
    await (waits ? sleep(OUTPUT_GRACE_MS) : twoTurns());
    return readCallOutput({ conversation, store: recentOutput(conversation) }, conversation.rows.rowOf(seq), mask);
  }

  /** Gives the answers only to questions of this call. Any other question goes to `ask`. */
  private askWithAnswers(call: Call, answers: string[], ask: Ask): Ask {
    const { rowOf } = this.session.conversation.rows;
    const belongsToOtherCall = (seq: number) => rowOf(seq) !== rowOf(call.seq);
    // Before 2026-07-28 a question does not name its call, so with two running calls it could belong to either.
    const hasOtherCall = () =>
      this.session
        .assertReady()
        .pending.where(({ seq, message }) => isRunMethod(message.method) && belongsToOtherCall(seq)).length > 0;
    return async (question, signal) => {
      const isOurs =
        answers.length > 0 &&
        this.session.isReady &&
        !(question.key === undefined ? hasOtherCall() : belongsToOtherCall(question.seq));
      const given = isOurs ? answers.shift() : undefined;
      return given === undefined ? ask(question, signal) : (readAnswer(given, question) ?? DECLINED);
    };
  }

  /** Validates a result against the tool's output schema. Returns undefined if valid, and null if there is no schema. */
  checkOutput(tool: string | undefined, result: string | undefined): OutputProblem | undefined | null {
    const definition = this.session.conversation.catalog.find('tools', tool);
    const schema = isObject(definition?.value.outputSchema) ? sliceAt(definition.text, ['outputSchema']) : undefined;
    if (schema === undefined) return null;
    const content = sliceAt(result, ['structuredContent']);
    if (content === undefined)
      return {
        message: msg(
          'run.no-structured-content',
          'The tool has an outputSchema, but the result has no structuredContent.',
        ),
      };
    const violation = validateInTime(schema, content).find((each) => !isFormatViolation(each));
    return (
      violation && { message: describeViolation(violation, 'structuredContent'), isUnchecked: !!violation.unchecked }
    );
  }

  /** Checks that the server still answers; even an error reply counts. Resolves with the failure if it does not. */
  async probe(): Promise<Failure | undefined> {
    if (!this.session.isReady) return this.connectionFailure;
    const method = isModern(this.session.revision) ? 'server/discover' : 'ping';
    const { failure } = await this.session.call(method, undefined, { timeoutMs: PROBE_TIMEOUT_MS }).done;
    this.mayBeStuck = isUnresponsive(failure);
    return failure;
  }
}
