import type { Conversation } from '@mcp-inspect/trace';
import type { Write } from './own-writes.ts';

const ROWS_SCANNED = 5000;
/** A file's time comes from a coarser clock than ours, which runs behind. */
const CLOCK_TICK_MS = 10;

/** What the server was doing at a time on the wall clock. */
export class ServerActivity {
  private origin = 0;
  private startedAt = Number.POSITIVE_INFINITY;
  private readyAt = Number.POSITIVE_INFINITY;
  private exitedAt = Number.POSITIVE_INFINITY;

  constructor(private readonly conversation: Conversation) {
    conversation.observe(({ type, t }) => {
      if (type === 'connect') {
        this.startedAt = Date.now();
        this.origin = this.startedAt - t;
        this.readyAt = this.exitedAt = Number.POSITIVE_INFINITY;
      } else if (type === 'ready') this.readyAt = Date.now();
      else if (type === 'process-exit' || type === 'close') this.exitedAt = Math.min(this.exitedAt, Date.now());
    });
  }

  /** Undefined for a time before the latest start, because that start already loaded the change. */
  at(time: number): Pick<Write, 'run' | 'during' | 'afterMs'> | undefined {
    if (time < this.startedAt) return undefined;
    return { run: this.conversation.connection.count, during: this.during(time), afterMs: time - this.readyAt };
  }

  private during(time: number): Write['during'] {
    if (time > this.exitedAt) return 'stopped';
    if (time < this.readyAt) return 'start';
    const { rows } = this.conversation;
    const t = time - this.origin;
    for (let row = rows.count; row > Math.max(0, rows.count - ROWS_SCANNED); row--) {
      const isCall = rows.kind(row) === 'request' && rows.method(row) !== 'subscriptions/listen';
      const end = rows.start(row) + (rows.durationMs(row) ?? Number.POSITIVE_INFINITY);
      if (isCall && t >= rows.start(row) - CLOCK_TICK_MS && t <= end) return 'call';
    }
    return 'idle';
  }
}
