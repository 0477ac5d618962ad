const IDLE_MS = 60_000;

/** Files on their way to or from a page, a piece per message. One that its page has left is given up. */
export class Transfers<Transfer> {
  private readonly byId = new Map<number, { transfer: Transfer; idle: NodeJS.Timeout }>();
  private lastId = 0;

  constructor(private readonly giveUp: (transfer: Transfer) => unknown) {}

  add(transfer: Transfer): number {
    const id = ++this.lastId;
    const idle = setTimeout(() => this.giveUp(this.end(id)), IDLE_MS).unref();
    this.byId.set(id, { transfer, idle });
    return id;
  }

  get(id: number): Transfer {
    const entry = this.byId.get(id);
    if (!entry) throw new Error('The transfer stood still for too long. Try again.');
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
