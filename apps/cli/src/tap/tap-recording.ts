import { randomBytes } from 'node:crypto';
import { StoredTraceWriter } from '@mcp-inspect/inspector/state/stored-traces';
import { announce, withdraw } from '@mcp-inspect/inspector/taps/announcements';
import type { Target } from '@mcp-inspect/protocol/target';
import { type ControlAddress, ControlServer } from '@mcp-inspect/tap/control/control-server';
import { TapSession } from '@mcp-inspect/tap/tap-session';
import { createHeader } from '@mcp-inspect/trace/format';
import { environment } from '../environment.ts';
import { remark } from '../output/terminal.ts';

const CHECK_MS = 1000;

const warn = (text: string) => remark(`mcp-inspect tap: ${text}`, 'yellow');

/** A tap's trace, and its line to any inspector. Nothing here may stop the traffic, so nothing here throws. */
export class TapRecording {
  readonly tapSession: TapSession;
  private readonly id = randomBytes(4).toString('hex');
  private readonly writer: StoredTraceWriter;
  private readonly control: ControlServer;
  private listening?: Promise<ControlAddress>;
  private address?: string;
  private isFailing = false;
  private hasEnded = false;

  /** `asStarted` is the target with all that it inherits, and stays out of the trace. */
  constructor(target: Target, asStarted = target) {
    this.writer = new StoredTraceWriter(environment.stateFolder, { ...createHeader(target), tap: true }, this.id);
    this.tapSession = new TapSession(this.writer.append);
    this.control = new ControlServer(this.tapSession, asStarted, () => this.writer.problem);
    setInterval(() => this.check(), CHECK_MS).unref();
    this.check();
  }

  async announce(address = this.address): Promise<void> {
    this.address = address;
    this.listening ??= this.control.listen();
    const { path: tracePath, header } = this.writer;
    try {
      const control = await this.listening;
      const [target, startedAt] = [header.target as Target, header.startedAt];
      if (!this.hasEnded)
        announce(environment.stateFolder, { id: this.id, target, startedAt, tracePath, address, control });
    } catch (error) {
      warn(`The page cannot find this tap, so it takes no breakpoints: ${(error as Error).message}`);
    }
  }

  end(): void {
    this.hasEnded = true;
    withdraw(environment.stateFolder, this.id);
    this.writer.close();
    if (this.writer.failure) warn(`The trace lacks its last ${this.writer.unwritten} events. ${this.whyFailing()}`);
  }

  private whyFailing(): string {
    return `Cannot write ${this.writer.path}: ${this.writer.failure?.message}.`;
  }

  private check(): void {
    const { writer } = this;
    writer.flush();
    if (this.isFailing === Boolean(writer.failure)) return;
    this.isFailing = !this.isFailing;
    this.control.report();
    if (this.isFailing) {
      warn(`${this.whyFailing()} Traffic still flows, and events wait in memory.`);
      return;
    }
    const text = `Recording failed for a while and works again. ${writer.problem ?? 'No event was lost.'}`;
    this.tapSession.flush();
    this.tapSession.recorder.record({ type: 'note', text });
    warn(text);
    // The disk may have refused this too, or an inspector may have taken a tap with no trace for a dead one.
    void this.announce();
  }
}
