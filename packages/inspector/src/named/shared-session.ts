import { AsyncResource } from 'node:async_hooks';
import { CANCELLED } from '@mcp-inspect/client';
import type { Failure, Question } from '@mcp-inspect/protocol';
import type { LiveSession } from '../sessions/live-session.ts';
import type { Visit } from './visit.ts';

/** A live session that commands from terminals use beside the page. */
export class SharedSession {
  /** The commands that run now, the oldest first. */
  readonly visits = new Set<Visit>();
  isClosed = false;
  /** The connection that the latest command used. */
  private seenConnection?: number;
  /** What a restart sets going outlives the command that caused it, so it must not run in that command's context. */
  private readonly context = new AsyncResource('SharedSession');

  constructor(readonly live: LiveSession) {
    live.client.ask = (question, signal) =>
      (this.askerOf(question)?.client.ask ?? live.questions.ask)(question, signal);
    live.signIn.onAsk = () => {
      for (const visit of this.visits) visit.noteSignIn();
    };
    live.beforeClose.push(() => {
      this.isClosed = true;
      return Promise.all([...this.visits].map((visit) => visit.stopWork()));
    });
  }

  /** Waits until the server runs the saved code, if Watch is on. A server that is down is started again. */
  refresh(): Promise<Failure | undefined> {
    return this.context.runInAsyncScope(async () => {
      const { live } = this;
      const { connection } = live.client.conversation;
      const [wasConnecting, before] = [connection.phase === 'connecting', live.connected];
      await live.watch.catchUp();
      const failure = await this.settle();
      // After a start that failed just now, another would fail in the same way.
      const hasJustFailed = (wasConnecting || live.connected !== before) && connection.phase === 'failed';
      if (!failure || hasJustFailed) return failure;
      // Another command may have begun the restart.
      return live.connected === before ? this.restart() : this.settle();
    });
  }

  restart(): Promise<Failure | undefined> {
    if (!this.isClosed) this.context.runInAsyncScope(() => void this.live.connect());
    return this.settle();
  }

  /** True once for each restart that no command has been told of. */
  takeRestart(): boolean {
    const [seen, now] = [this.seenConnection, this.live.client.conversation.connection.count];
    this.seenConnection = now;
    return seen !== undefined && seen !== now;
  }

  /** Waits for the latest attempt to connect, which a save or another command may replace at any time. */
  private async settle(): Promise<Failure | undefined> {
    const { live } = this;
    for (let awaited: unknown; awaited !== live.connected; await awaited) awaited = live.connected;
    return live.client.isReady ? undefined : (live.client.conversation.connection.failure ?? CANCELLED);
  }

  /**
   * Before 2026-07-28 a question over stdio does not name its call, so several may be its cause. The newest one that
   * does not already wait for an answer is the likeliest.
   */
  private askerOf({ seq, causes = [seq] }: Question): Visit | undefined {
    const rows = causes.map((cause) => this.live.rowOf(cause));
    const askers = [...this.visits].filter((visit) => rows.some((row) => visit.hasCallIn(row)));
    return askers.findLast((visit) => visit.waitingQuestions().length === 0) ?? askers.at(-1);
  }
}
