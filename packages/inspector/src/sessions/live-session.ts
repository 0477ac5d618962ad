import { randomBytes } from 'node:crypto';
import { CANCELLED, type Call, reusableParams, SessionSync } from '@mcp-inspect/client';
import type { ClientSettings, Target } from '@mcp-inspect/protocol';
import { createFailure, type Failure, isRunMethod, maskTarget, readFrame } from '@mcp-inspect/protocol';
import { Breakpoints, OpenRequests } from '@mcp-inspect/tap';
import { createHeader, overview, type TraceHeader, TraceView } from '@mcp-inspect/trace';
import { TraceWriter } from '@mcp-inspect/trace/node';
import { AppViews } from '../app-views/app-views.ts';
import { PageSignIn } from '../auth/page-sign-in.ts';
import type { RequestDraft, SessionState } from '../contract.ts';
import type { Environment } from '../environment.ts';
import type { Repeat } from '../repeat/repeat.ts';
import { rereadSkills } from '../skills/verify-skills.ts';
import type { Drafts } from '../state/drafts.ts';
import { StoredTraceWriter } from '../state/stored-traces.ts';
import { Reruns } from '../watch/reruns.ts';
import { Watch } from '../watch/watch.ts';
import type { Changed, HostedSession } from './hosted-session.ts';
import { keepRecording } from './keep-recording.ts';
import { Questions } from './questions.ts';
import { ServerSession } from './server-session.ts';

export interface LiveSessionOptions {
  target: Target;
  settings: ClientSettings;
  drafts: Drafts;
  changed: Changed;
  environment: Environment;
  /** By default, the trace is written to the state folder. */
  tracePath?: string;
}

/** A session on the page. It adds what a long session needs: fresh lists, breakpoints, Watch and waiting questions. */
export class LiveSession extends ServerSession implements HostedSession {
  readonly id: string;
  readonly header: TraceHeader;
  readonly environment: Environment;
  readonly sync: SessionSync;
  readonly questions: Questions;
  readonly signIn: PageSignIn;
  readonly breakpoints: Breakpoints;
  readonly view: TraceView;
  readonly drafts: Drafts;
  readonly changed: Changed;
  readonly watch: Watch;
  readonly reruns: Reruns = new Reruns(this);
  readonly apps: AppViews = new AppViews(this);
  /** Resolves when the latest `connect` has ended. */
  connected?: Promise<unknown>;
  /** What `--session` calls it. */
  name?: string;
  repeat?: Repeat;
  /** Called before any restart that a run of saved calls or cases did not ask for. */
  onRestart?: () => void;
  private readonly writer: TraceWriter;
  private readonly endRecording: () => void;
  private readonly calls = new Map<number, Call>();

  constructor({ target, settings, drafts, changed, environment, tracePath }: LiveSessionOptions) {
    const { stateFolder } = environment;
    const [id, header] = [randomBytes(4).toString('hex'), createHeader(target)];
    const writer = tracePath ? new TraceWriter(tracePath, header) : new StoredTraceWriter(stateFolder, header, id);
    const questions = new Questions(changed);
    const signIn = new PageSignIn(stateFolder, changed);
    super({ target, settings, ask: questions.ask, signIn, writer, checks: { deep: true } });
    this.id = id;
    this.header = header;
    this.drafts = drafts;
    this.changed = changed;
    this.environment = environment;
    this.writer = writer;
    this.questions = questions;
    this.signIn = signIn;
    this.endRecording = keepRecording(this, this.writer);
    const { recorder } = this.client;
    this.breakpoints = new Breakpoints(recorder, new OpenRequests(recorder), () => changed('now'));
    this.client.gate = this.breakpoints;
    this.sync = new SessionSync(this.client);
    this.view = new TraceView(this.client.conversation, this.writer);
    recorder.listen(this.view.entries.remember);
    this.watch = new Watch(this);
  }

  /** Connects or reconnects. Resolves when the lists have been fetched or the attempt has failed. */
  override connect({ isForRun = false } = {}): Promise<Failure | undefined> {
    if (!isForRun) this.onRestart?.();
    const connecting = this.connectAndList();
    this.connected = Promise.allSettled([connecting]);
    return connecting;
  }

  private async connectAndList(): Promise<Failure | undefined> {
    const { full } = this.writer;
    const failure = full ? createFailure('limit', full) : await super.connect();
    if (!failure) {
      const listed = this.sync.start();
      void this.reruns.sendAfter(listed);
      await listed;
      void rereadSkills(this.client);
    }
    this.changed('now');
    return failure;
  }

  request(
    { method, params, template }: RequestDraft,
    options?: { isRaw: true; exactText: string } | { view: number },
  ): { row: number; call: Call } {
    this.client.assertReady();
    const call = this.client.call(method, params, { template, ...options });
    return { row: this.track(call), call };
  }

  /** Lets the page cancel the call, and returns its row. */
  track(call: Call): number {
    const row = this.rowOf(call.seq);
    this.calls.set(row, call);
    void call.done.then(() => this.calls.delete(row));
    return row;
  }

  /** A call that waits for the user is not running. */
  get hasRunningCall(): boolean {
    const asking = this.questions.list((seq) => this.rowOf(seq)).flatMap(({ row, askers }) => [row, ...askers]);
    return !this.signIn.state() && [...this.calls.keys()].some((row) => !asking.includes(row));
  }

  get tracePath(): string {
    return this.writer.path;
  }

  /** Sends text unchanged, and returns its row. If the text is a call, its questions and tasks are handled as usual. */
  sendText(text: string): number {
    const [{ kind, method = '', member, fault } = {}] = readFrame(text);
    if (kind !== 'request' || member !== undefined || fault || !isRunMethod(method))
      return this.rowOf(this.client.sendText(text));
    return this.request({ method, params: reusableParams(text) }, { isRaw: true, exactText: text }).row;
  }

  /** A draft that resends a row's request. Undefined unless the row is a well-formed request from the client. */
  draftOf(row: number): RequestDraft | undefined {
    const { rows } = this.client.conversation;
    const { message } = this.view.entries.load(rows.delivered(row));
    if (message?.kind !== 'request' || message.fault || rows.from(row) !== 'client') return undefined;
    return { method: message.method ?? '', params: reusableParams(message.text), template: rows.template(row) };
  }

  cancel(row: number): void {
    const call = this.calls.get(row);
    if (call) {
      call.cancel();
      return;
    }
    const connection = this.client.assertReady();
    for (const request of connection.pending.where(({ seq }) => this.rowOf(seq) === row))
      connection.cancel(request, CANCELLED);
  }

  rowOf(seq: number): number {
    return this.client.conversation.rows.rowOf(seq);
  }

  flush(): void {
    this.writer.flush();
  }

  state(): SessionState {
    return {
      id: this.id,
      target: maskTarget(this.client.target),
      launched: this.client.launcher && maskTarget(this.client.launcher.target),
      tracePath: this.writer.path,
      startedAt: this.header.startedAt,
      signIn: this.signIn.state(),
      problem: this.writer.problem ?? this.drafts.problem ?? this.drafts.notice,
      overview: overview(this.view),
      live: {
        name: this.name,
        settings: this.client.settings,
        draftsName: this.drafts.name,
        questions: this.questions.list((seq) => this.rowOf(seq)),
        subscriptions: [...this.sync.subscriptions],
        watch: this.watch.state(),
        repeat: this.repeat?.state(),
      },
    };
  }

  override async close(): Promise<void> {
    this.drafts.save();
    this.apps.closeAll();
    await Promise.all([this.watch.close(), super.close()]);
    this.endRecording();
  }
}
