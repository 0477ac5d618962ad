import { msg, UserError } from '@mcp-inspect/i18n';

const IDLE_MS = 60_000;

/** Tracks uploads or downloads that are sent in pieces. A transfer that is idle for `IDLE_MS` is disposed of. */
export class Transfers<Transfer> {
  private readonly byId = new Map<number, { transfer: Transfer; idle: NodeJS.Timeout }>();
  private lastId = 0;

  constructor(private readonly dispose: (transfer: Transfer) => unknown) {}

  add(transfer: Transfer): number {
    const id = ++this.lastId;
    const idle = setTimeout(() => this.dispose(this.end(id)), IDLE_MS).unref();
    this.byId.set(id, { transfer, idle });
    return id;
  }

  get(id: number): Transfer {
    const entry = this.byId.get(id);
    if (!entry) throw new UserError(msg('transfer.timed-out', 'The transfer timed out. Try again.'));
    entry.idle.refresh();
    return entry.transfer;
  }

  end(id: number): Transfer {
    const transfer = this.get(id);
    clearTimeout(this.byId.get(id)?.idle);
    this.byId.delete(id);
    return transfer;
  }
}
