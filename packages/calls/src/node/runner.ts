// What saved calls and exercises share: sending one call after another to a server that may die or hang.
import type { Session } from '@mcp-inspect/client/session';
import { formatDuration } from '@mcp-inspect/i18n/units';
import { sliceAt, typeOf } from '@mcp-inspect/json/slices';
import type { Failure } from '@mcp-inspect/protocol/failure';
import { isModern } from '@mcp-inspect/protocol/spec';
import { statusOfFailure } from '@mcp-inspect/protocol/verdict';
import { isDefinite } from '@mcp-inspect/schema/violation';
import type { Attempt } from '../reply.ts';
import { describeViolation } from '../violations.ts';
import { validateInTime } from './validate-in-time.ts';

const SIGN_OF_LIFE_MS = 2000;
/** Progress extends a timeout, but a tool that is told to count to 2^53 must still end. */
const MOST_TIMEOUTS = 6;

export const describeFailure = ({ message, stderr = [] }: Failure): string =>
  [message, ...stderr.slice(-3).map((line) => line.trim())].join('\n');

/** Neither ends the session: over HTTP it outlives its server. */
const isSilence = (failure: Failure | undefined) => failure?.kind === 'timeout' || failure?.kind === 'network';

export class Runner {
  /** Why the latest call that got no reply got none. */
  lastFailure?: Failure;
  private readonly stopping = new AbortController();
  private mayBeStuck = false;
  private obstacle?: string;

  /** `reconnect` starts the server again and resolves when its tools are listed, or when that has failed. */
  constructor(
    readonly session: Session,
    private readonly reconnect: () => Promise<unknown>,
  ) {}

  stop(): void {
    this.stopping.abort();
  }

  /** Why the server went away by itself, if it has. */
  get loss(): Failure | undefined {
    return this.session.isReady ? undefined : this.session.conversation.connection.failure;
  }

  /** Restarts a server that has died or is stuck. Resolves with why nothing more can be sent, if so. */
  async revive(): Promise<string | undefined> {
    // Once given up, never again: the session may have been closed for good.
    this.obstacle ??= await this.tryToRevive();
    return this.obstacle;
  }

  private async tryToRevive(): Promise<string | undefined> {
    const { session } = this;
    if (this.stopping.signal.aborted) return 'The run was stopped.';
    const isStuck = this.mayBeStuck && isSilence(await this.probe());
    this.mayBeStuck = false;
    // The end of a connection is recorded a moment after its calls have ended.
    if (!session.isReady) await new Promise(setImmediate);
    if (isStuck || this.loss) {
      const text = isStuck ? 'The server no longer answers.' : 'The server is gone.';
      session.recorder.record({ type: 'note', text: `${text} Connecting again.` });
      await this.reconnect();
    }
    if (this.stopping.signal.aborted) return 'The run was stopped.';
    if (session.isReady) return undefined;
    return this.loss ? `The server did not come back. ${describeFailure(this.loss)}` : 'The server was disconnected.';
  }

  async send(method: string, params: string | undefined, timeoutMs?: number): Promise<Attempt> {
    const started = performance.now();
    const call = this.session.call(method, params, { timeoutMs });
    const cancel = () => call.cancel();
    const longestMs = Math.min((timeoutMs ?? Number.POSITIVE_INFINITY) * MOST_TIMEOUTS, 2 ** 31 - 1);
    const message = `Still no result after ${formatDuration(longestMs)}.`;
    const deadline = setTimeout(() => call.cancel({ kind: 'timeout', message }), longestMs);
    this.stopping.signal.addEventListener('abort', cancel);
    const { reply, verdict, failure } = await call.done;
    this.stopping.signal.removeEventListener('abort', cancel);
    clearTimeout(deadline);
    const measures = { seq: call.seq, durationMs: performance.now() - started };
    if (failure) {
      this.lastFailure = failure;
      this.mayBeStuck = isSilence(failure);
      return { ...measures, failure, reply: { status: statusOfFailure(failure), trouble: describeFailure(failure) } };
    }
    const value = verdict.fault ? undefined : sliceAt(reply.text, verdict.path);
    return { ...measures, reply: { status: verdict.status, value, trouble: verdict.fault?.message } };
  }

  /** How a successful result breaks the tool's output schema. Null if the tool has none. */
  findOutputFault(tool: string | undefined, result: string | undefined): string | undefined | null {
    const schema = sliceAt(this.session.conversation.catalog.find('tools', tool)?.text, ['outputSchema']);
    if (schema === undefined || typeOf(schema) !== 'object') return null;
    const content = sliceAt(result, ['structuredContent']);
    if (content === undefined) return 'The tool has an outputSchema, but the result has no structuredContent.';
    const violation = validateInTime(schema, content).find(isDefinite);
    return violation && describeViolation(violation, 'structuredContent');
  }

  /** Asks for a sign of life, which any reply is. Resolves with why none came. */
  async probe(): Promise<Failure | undefined> {
    if (!this.session.isReady) return this.loss;
    const method = isModern(this.session.revision) ? 'server/discover' : 'ping';
    const { failure } = await this.session.call(method, undefined, { timeoutMs: SIGN_OF_LIFE_MS }).done;
    this.mayBeStuck = isSilence(failure);
    return failure;
  }
}
