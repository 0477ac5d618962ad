import { formatDuration } from '@mcp-inspect/i18n/units';
import type { Failure } from '@mcp-inspect/protocol/failure';
import type { CommandTarget } from '@mcp-inspect/protocol/target';
import type { EventFields } from '@mcp-inspect/trace/events';
import { Recorder } from '@mcp-inspect/trace/recorder';
import { DEFAULT_TIMEOUT_MS, DISCONNECTED } from '../connection.ts';
import type { Session } from '../session.ts';
import { asStarted } from '../stdio/desktop.ts';
import { StdioTransport } from '../stdio/stdio-transport.ts';
import { aborted, defer, within } from '../waiting.ts';
import { awaitAnnouncement } from './announcement.ts';

/** Over HTTP, stdout is the server's own to print on. */
const asLog = (fields: EventFields): EventFields =>
  fields.type === 'stdout' ? { type: 'stdout', text: fields.text, base64: fields.base64, log: true } : fields;

/** Runs a server that speaks HTTP for as long as its session lasts, and points the session at its address. */
export class Launcher {
  private process?: StdioTransport;

  constructor(
    private readonly session: Session,
    public target: CommandTarget,
  ) {}

  /** `onExit` hears of the process ending by itself. */
  async start(signal: AbortSignal, onExit: (failure: Failure) => void): Promise<Failure | undefined> {
    const { session } = this;
    const { protocol, timeoutMs } = session.target;
    session.recorder.record({ type: 'connect', transport: 'http', reason: 'starting the server first' });
    const recorder = new Recorder();
    recorder.listen(({ seq: _seq, t: _t, ...fields }) => session.recorder.record(asLog(fields)));
    const exited = defer<Failure>();
    this.process = new StdioTransport(asStarted(this.target), recorder, {
      frame: ({ content }) => recorder.record({ type: 'stdout', ...content }),
      exhausted: () => {},
      lost: exited.resolve,
    });
    const unstarted = await this.process.start();
    if (unstarted) return unstarted;

    const waiting = new AbortController();
    const patience = timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const ends = [awaitAnnouncement(session, waiting.signal), exited.promise, aborted(signal)];
    const outcome = await within(Promise.race(ends), patience);
    waiting.abort();
    if (signal.aborted) return DISCONNECTED;
    if (typeof outcome !== 'string') {
      await this.stop();
      return outcome ?? { kind: 'timeout', message: `No address answered within ${formatDuration(patience)}.` };
    }
    session.target = { url: outcome, headers: [], protocol, timeoutMs };
    void exited.promise.then((failure) => signal.aborted || onExit(failure));
    return undefined;
  }

  /** `goodbye` is the end of the connection, which the process should live to see. */
  async stop(goodbye?: Promise<void>): Promise<void> {
    const { process } = this;
    await goodbye;
    await process?.close();
  }
}
