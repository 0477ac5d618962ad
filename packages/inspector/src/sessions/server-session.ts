import { Findings, type FindingsOptions } from '@mcp-inspect/checks';
import type { Ask, SignInHost } from '@mcp-inspect/client';
import { Session } from '@mcp-inspect/client';
import type { ClientSettings, Failure, Target } from '@mcp-inspect/protocol';
import type { TraceWriter } from '@mcp-inspect/trace/node';

export interface ServerSessionOptions {
  target: Target;
  settings: ClientSettings;
  /** Answers the server's questions. */
  ask: Ask;
  signIn?: SignInHost;
  /** Without it, no trace is kept. */
  writer?: TraceWriter;
  checks: FindingsOptions;
}

/** The client and the findings of a session that exists already. */
type BorrowedParts = Pick<ServerSession, 'client' | 'findings'> & Pick<ServerSessionOptions, 'checks'>;

/** A client for one server, with its trace and its findings. Commands use it as it is, and `LiveSession` extends it. */
export class ServerSession {
  readonly client: Session;
  readonly findings: Findings;
  /** Ends work that records in the trace, such as a model's turn, while the trace is still open. */
  readonly beforeClose: (() => Promise<unknown>)[] = [];
  /** Whether the catalog is kept current, so that a call need not list the tools first. */
  readonly hasFreshLists: boolean = false;
  private readonly traceWriter?: TraceWriter;
  private readonly checks: FindingsOptions;
  private cancellingTasks?: Promise<void>;

  constructor(options: ServerSessionOptions | BorrowedParts) {
    this.checks = options.checks;
    if ('client' in options) {
      this.client = options.client;
      this.findings = options.findings;
      return;
    }
    const { target, settings, ask, signIn, writer, checks } = options;
    this.client = new Session(target, settings, ask);
    this.client.signIn = signIn;
    this.traceWriter = writer;
    if (writer) this.client.recorder.listen(writer.append);
    this.findings = new Findings(this.client.conversation, { ...checks, serverName: target.name });
  }

  /** Another session of the same target, not yet connected. */
  another(writer?: TraceWriter): ServerSession {
    const { target, settings, ask, signIn } = this.client;
    return new ServerSession({ target, settings, ask, signIn, writer, checks: this.checks });
  }

  /** Connects, or connects again. Resolves with the reason if it could not. */
  connect(): Promise<Failure | undefined> {
    return this.client.connect();
  }

  /** If the session closes first, it stops the work and waits, so that the work's last events reach the trace. */
  endBeforeClose(stop: () => void, work: Promise<unknown>): void {
    const ended = Promise.allSettled([work]);
    const end = () => {
      stop();
      return ended;
    };
    this.beforeClose.push(end);
    void ended.then(() => this.beforeClose.splice(this.beforeClose.indexOf(end), 1));
  }

  /** Cancels the server's tasks, closes the connection and any process, and closes the trace. */
  async close(): Promise<void> {
    this.cancellingTasks ??= this.client.cancelTasks();
    await Promise.all([this.cancellingTasks, ...this.beforeClose.map((end) => end())]);
    await this.client.close();
    this.traceWriter?.close();
  }
}
