import { Findings, type FindingsOptions } from '@mcp-inspect/checks/findings';
import type { SignInHost } from '@mcp-inspect/client/auth/sign-in-host';
import type { Ask } from '@mcp-inspect/client/responder';
import { Session } from '@mcp-inspect/client/session';
import type { ClientSettings } from '@mcp-inspect/protocol/client-settings';
import type { Failure } from '@mcp-inspect/protocol/failure';
import type { Target } from '@mcp-inspect/protocol/target';
import type { TraceWriter } from '@mcp-inspect/trace/node/trace-writer';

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

/** A client for one server, with its trace and its findings. Commands use it as it is, and `LiveSession` extends it. */
export class ServerSession {
  readonly client: Session;
  readonly findings: Findings;
  private readonly traceWriter?: TraceWriter;
  private cancellingTasks?: Promise<void>;

  constructor({ target, settings, ask, signIn, writer, checks }: ServerSessionOptions) {
    this.client = new Session(target, settings, ask);
    this.client.signIn = signIn;
    this.traceWriter = writer;
    if (writer) this.client.recorder.listen(writer.append);
    this.findings = new Findings(this.client.conversation, checks);
  }

  /** Connects, or connects again. Resolves with the reason if it could not. */
  connect(): Promise<Failure | undefined> {
    return this.client.connect();
  }

  /** Leaves no task, process or open file behind. */
  async close(): Promise<void> {
    this.cancellingTasks ??= this.client.cancelTasks();
    await this.cancellingTasks;
    await this.client.close();
    this.traceWriter?.close();
  }
}
