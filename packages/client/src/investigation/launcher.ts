import { formatDuration, msg } from '@mcp-inspect/i18n';
import type { CommandTarget, Failure } from '@mcp-inspect/protocol';
import { createFailure } from '@mcp-inspect/protocol';
import type { EventFields } from '@mcp-inspect/trace';
import { Recorder, reasonFields } from '@mcp-inspect/trace';
import { DISCONNECTED } from '../connection.ts';
import type { Session } from '../session.ts';
import { withEffectiveCwd } from '../stdio/desktop.ts';
import { StdioTransport } from '../stdio/stdio-transport.ts';
import { timeoutOf } from '../timeouts.ts';
import { aborted, defer, withTimeout } from '../waiting.ts';
import { awaitAnnouncement } from './announcement.ts';

/** An HTTP server may print anything to stdout, so it is recorded as a log. */
const asLog = (fields: EventFields): EventFields =>
  fields.type === 'stdout' ? { type: 'stdout', text: fields.text, base64: fields.base64, log: true } : fields;

/** Runs a server that speaks HTTP for as long as its session lasts, and points the session at its address. */
export class Launcher {
  private process?: StdioTransport;

  constructor(
    private readonly session: Session,
    public target: CommandTarget,
  ) {}

  /** `onExit` is called if the process ends by itself. */
  async start(signal: AbortSignal, onExit: (failure: Failure) => void): Promise<Failure | undefined> {
    const { session } = this;
    session.recorder.record({
      type: 'connect',
      transport: 'http',
      ...reasonFields(msg('launch.starting', 'The server is started first.')),
    });
    const recorder = new Recorder();
    recorder.listen(({ seq: _seq, t: _t, ...fields }) => session.recorder.record(asLog(fields)));
    const exited = defer<Failure>();
    this.process = new StdioTransport(withEffectiveCwd(this.target), recorder, {
      frame: ({ content }) => recorder.record({ type: 'stdout', ...content }),
      responseEnded: () => {},
      lost: exited.resolve,
    });
    const startFailure = await this.process.start();
    if (startFailure) return startFailure;

    const waiting = new AbortController();
    const ends = [awaitAnnouncement(session, waiting.signal), exited.promise, aborted(signal)];
    let limitMs = 0;
    let outcome: string | Failure | undefined;
    // A debugger or the user may lengthen the timeout during the wait.
    while (outcome === undefined && timeoutOf(session) > limitMs) {
      limitMs = timeoutOf(session);
      outcome = await withTimeout(Promise.race(ends), limitMs);
    }
    waiting.abort();
    if (signal.aborted) return DISCONNECTED;
    if (typeof outcome !== 'string') {
      await this.stop();
      return (
        outcome ??
        createFailure(
          'timeout',
          msg('launch.timeout', 'No address answered within {duration}.', { duration: formatDuration(limitMs) }),
        )
      );
    }
    const { protocol, timeoutMs } = session.target;
    session.target = { url: outcome, headers: [], protocol, timeoutMs };
    void exited.promise.then((failure) => signal.aborted || onExit(failure));
    return undefined;
  }

  /** Waits for `disconnected` first, so that the server can still receive the end of its session. */
  async stop(disconnected?: Promise<void>): Promise<void> {
    const { process } = this;
    await disconnected;
    await process?.close();
  }
}
