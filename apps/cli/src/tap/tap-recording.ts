import { randomBytes } from 'node:crypto';
import { lstatSync, rmSync } from 'node:fs';
import { errorText, msg, sentences } from '@mcp-inspect/i18n';
import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { announce, removeAnnouncement, StoredTraceWriter } from '@mcp-inspect/inspector';
import type { Target } from '@mcp-inspect/protocol';
import { type ControlAddress, ControlServer, TapSession } from '@mcp-inspect/tap';
import { createHeader, note, type TraceHeader } from '@mcp-inspect/trace';
import { TraceWriter } from '@mcp-inspect/trace/node';
import { environment } from '../environment.ts';
import { printStderr } from '../output/terminal.ts';

const FLUSH_INTERVAL_MS = 1000;

export const warn = (text: string) => printStderr(t('mcp-inspect tap: {text}', { text }), 'yellow');

const describeWriteFailure = ({ path, failure }: TraceWriter) =>
  t('Cannot write {path}: {reason}.', { path, reason: failure?.message ?? '' });

/**
 * Opens the `--trace` file. It is only a copy: it is replaced each time the host restarts the server, so the page reads
 * the trace in the state folder.
 */
function openCopy(path: string, header: TraceHeader): TraceWriter | undefined {
  // A host may start the server twice at once. Delete the old file, so the earlier tap cannot write into this trace.
  const copy = new TraceWriter(path, header, () => {
    if (lstatSync(path, { throwIfNoEntry: false })?.isFile()) rmSync(path);
  });
  if (!copy.failure) return copy;
  warn(joinSentences(describeWriteFailure(copy), t('The tap still records in the state folder.')));
  return undefined;
}

/** A tap's trace and control server. It never throws, because an exception would stop the forwarding of messages. */
export class TapRecording {
  readonly tapSession: TapSession;
  private readonly id = randomBytes(4).toString('hex');
  private readonly writer: StoredTraceWriter;
  private readonly copy?: TraceWriter;
  private readonly control: ControlServer;
  private listening?: Promise<ControlAddress>;
  private address?: string;
  private isFailing = false;
  private hasEnded = false;

  /** `launchedTarget` is the target with its inherited environment variables. It is not written to the trace. */
  constructor(target: Target, copyPath?: string, launchedTarget = target) {
    this.writer = new StoredTraceWriter(environment.stateFolder, { ...createHeader(target), tap: true }, this.id);
    this.copy = copyPath === undefined ? undefined : openCopy(copyPath, this.writer.header);
    this.tapSession = new TapSession((event) => {
      this.writer.append(event);
      this.copy?.append(event);
    });
    this.control = new ControlServer(this.tapSession, launchedTarget, () => this.writer.problem);
    setInterval(() => this.flushAndReport(), FLUSH_INTERVAL_MS).unref();
    this.flushAndReport();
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
      warn(t('The page cannot find this tap, so it takes no breakpoints: {reason}', { reason: errorText(error) }));
    }
  }

  end(): void {
    this.hasEnded = true;
    removeAnnouncement(environment.stateFolder, this.id);
    this.writer.close();
    this.copy?.close();
    if (this.copy?.failure) warn(describeWriteFailure(this.copy));
    if (this.writer.failure)
      warn(
        joinSentences(
          t('The trace lacks its last {count, plural, one {# event} other {# events}}.', {
            count: this.writer.unwritten,
          }),
          describeWriteFailure(this.writer),
        ),
      );
  }

  private flushAndReport(): void {
    const { writer } = this;
    writer.flush();
    this.copy?.flush();
    if (this.isFailing === Boolean(writer.failure)) return;
    this.isFailing = !this.isFailing;
    this.control.report();
    if (this.isFailing) {
      warn(joinSentences(describeWriteFailure(writer), t('Traffic still flows, and events wait in memory.')));
      return;
    }
    const text = sentences(
      msg('tap.recording-resumed', 'Recording failed for a while and works again.'),
      writer.problem ?? msg('tap.nothing-lost', 'No event was lost.'),
    );
    this.tapSession.flush();
    this.tapSession.recorder.record(note(text));
    warn(translate(text));
    // Write the announcement again: writing it may have failed too, or an inspector may have removed it as stale.
    void this.announce();
  }
}
