import { msg } from '@mcp-inspect/i18n';
import type { BreakpointControl } from '@mcp-inspect/tap/browser';
import type { SessionState } from '../contract.ts';
import type { Environment } from '../environment.ts';
import { LiveSession } from '../sessions/live-session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { TapAutoOpener } from './following.ts';
import { releaseHeld } from './release-held.ts';
import type { RunningTap } from './tap-contract.ts';
import { TapLink } from './tap-link.ts';
import { TapWatcher } from './tap-watcher.ts';

const SCAN_MS = 250;
/** How long to wait after the last page closes before held frames are released. A page reload takes less time. */
const PAGE_GRACE_MS = 3000;

/** The taps that run on this machine, and the breakpoints of every session. */
export class Taps {
  running: RunningTap[] = [];
  /** By the id of the tap's session. */
  readonly links = new Map<string, TapLink>();
  readonly ownSessions = new Map<string, string>();
  private readonly watcher: TapWatcher;
  private readonly autoOpener: TapAutoOpener;
  private scanTimer?: NodeJS.Timeout;
  private isScanning = false;
  private graceTimer?: NodeJS.Timeout;

  constructor(
    private readonly sessions: Sessions,
    private readonly environment: Environment,
  ) {
    this.watcher = new TapWatcher(environment.stateFolder);
    this.autoOpener = new TapAutoOpener(sessions);
  }

  /** Held frames are released once the last page has closed, because nobody could release them later. */
  pagesChanged = (count: number): void => {
    clearInterval(this.scanTimer);
    clearTimeout(this.graceTimer);
    if (count === 0) {
      this.graceTimer = setTimeout(() => this.clearBreakpoints(), PAGE_GRACE_MS).unref();
    } else {
      this.scanTimer = setInterval(() => this.scan(), SCAN_MS).unref();
      void this.scan();
    }
  };

  breakpointsOf(id: string): BreakpointControl | undefined {
    const session = this.sessions.get(id);
    if (session instanceof LiveSession) return session.breakpoints;
    const control = this.links.get(id)?.control;
    return control?.isOpen && control.status ? control : undefined;
  }

  ownSessionOf(id: string): string | undefined {
    return this.sessions.all().find((session) => session.id === this.ownSessions.get(id))?.id;
  }

  withTap = (state: SessionState): SessionState => {
    const { id, overview, problem } = state;
    const link = this.links.get(id);
    const tap = { knowsEnvironment: link?.target !== undefined, ownSession: this.ownSessionOf(id) };
    return {
      ...state,
      tap: overview.tapped ? tap : undefined,
      breakpoints: this.breakpointsOf(id)?.state(),
      problem: link?.control.problem ?? problem,
    };
  };

  stop(): void {
    this.pagesChanged(0);
    for (const { control } of this.links.values()) control.close();
  }

  private clearBreakpoints(): void {
    for (const session of this.sessions.all()) {
      const { id } = session;
      const control = this.breakpointsOf(id);
      // Leave the breakpoints that another inspector set on the same tap.
      if (!control || this.links.get(id)?.control.hasSetBreakpoints === false) continue;
      void Promise.allSettled([
        control.set([]),
        releaseHeld(session, control, msg('breakpoint.page-closed', 'The page was closed.')),
      ]);
    }
  }

  private async scan(): Promise<void> {
    if (this.isScanning) return;
    this.isScanning = true;
    const { running, newTraces } = await this.watcher.scan();
    await this.autoOpener.openNew(newTraces);
    this.autoOpener.closeOldSessions();
    const shown = this.sessions.all();
    for (const [id, { control }] of this.links) {
      if (shown.some((session) => session.id === id)) continue;
      control.close();
      this.links.delete(id);
    }
    for (const session of shown.filter(({ id, header }) => header.tap && !this.links.has(id))) {
      const tap = running.find(({ tracePath, problem }) => !problem && tracePath === session.state().tracePath);
      if (tap) this.links.set(session.id, new TapLink(tap, this.sessions.changed, this.environment));
    }
    const listed = running.map(({ control: _, ...tap }) => tap);
    if (JSON.stringify(listed) !== JSON.stringify(this.running)) this.sessions.changed();
    this.running = listed;
    this.isScanning = false;
  }
}
