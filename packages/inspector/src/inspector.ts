import type { FileHandle } from 'node:fs/promises';
import { platform } from 'node:os';
import { msg, UserError } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';
import type { AppView } from './app-views/app-view.ts';
import { SavedCallsStore } from './calls/saved-calls-store.ts';
import type { AppState } from './contract.ts';
import { Evals } from './evals/evals.ts';
import { Models, type ModelsOptions } from './models/models.ts';
import { SamplingDrafts } from './models/sampling-drafts.ts';
import { type Operation, perform } from './operations/operation.ts';
import { operations } from './operations/table.ts';
import type { Changed } from './sessions/hosted-session.ts';
import { LiveSession } from './sessions/live-session.ts';
import { Sessions, type SessionsOptions } from './sessions/sessions.ts';
import { Taps } from './taps/taps.ts';
import { Transfers } from './traces/transfers.ts';

export interface InspectorOptions extends SessionsOptions {
  demo: Target;
  /** A config file whose servers are listed first on the connect screen. */
  configFile?: string;
  models?: ModelsOptions;
}

/** The application behind the page: its sessions, taps and saved calls, and the operations on them. */
export class Inspector {
  onChange?: Changed;
  readonly sessions: Sessions;
  readonly taps: Taps;
  readonly models: Models;
  readonly samplingDrafts: SamplingDrafts;
  readonly calls: SavedCallsStore;
  readonly evals: Evals = new Evals(this);
  readonly uploads = new Transfers<FileHandle>((file) => file.close());
  readonly downloads = new Transfers<AsyncGenerator<string>>((pieces) => pieces.return(undefined));

  constructor(readonly options: InspectorOptions) {
    this.sessions = new Sessions(options, (urgency) => this.onChange?.(urgency));
    this.models = new Models(options.environment, options.models);
    this.samplingDrafts = new SamplingDrafts(this.models);
    this.models.onChange = () => this.onChange?.('now');
    this.taps = new Taps(this.sessions, options.environment);
    this.calls = new SavedCallsStore(this.sessions, options.environment.cwd);
  }

  /** Runs an operation by its name, with input that has not been checked yet. */
  run(name: string, input: unknown): unknown {
    if (!Object.hasOwn(operations, name))
      throw new UserError(msg('operation.unknown', 'There is no operation "{name}". Reload the page.', { name }));
    return perform(operations[name as keyof typeof operations] as Operation<Inspector, unknown, unknown>, this, input);
  }

  state(): AppState {
    const { version, cwd } = this.options.environment;
    const sessions = this.sessions.all().map((each) => ({ ...each.state(), findings: each.findings.summary() }));
    return {
      version,
      cwd,
      platform: platform(),
      callsVersions: this.calls.versions,
      evalsVersion: this.evals.version,
      taps: this.taps.running,
      models: this.models.state(),
      sessions: sessions.map(this.taps.withTap),
    };
  }

  /** The open view of an MCP App that has this key in its address. */
  findView(key: string): AppView | undefined {
    return this.sessions.all().flatMap((each) => (each instanceof LiveSession && each.apps.findByKey(key)) || [])[0];
  }

  /** Call it before anything is shown, so that a crash cannot lose what was on screen. */
  flush(): void {
    for (const session of this.sessions.all()) session.flush();
  }

  close(): Promise<void> {
    this.taps.stop();
    return this.sessions.closeAll();
  }
}
