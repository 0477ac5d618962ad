import { idWithOtherType, type Message, otherSide, type Side } from './message.ts';

/** Who sent a frame. `scope` tells apart the hosts that share a tap. */
export interface Sender {
  from: Side;
  scope?: number;
}

export const receiverOf = ({ from, scope }: Sender): Sender => ({ from: otherSide(from), scope });

/** A request id or a progress token is unique only for one sender, so its key includes the sender. */
export const requestKey = ({ from, scope }: Sender, id: string | undefined): string => `${scope ?? ''} ${from} ${id}`;

/** The request ids that a reply may answer, best match first. Some servers answer the id `1` with `"1"`. */
export const idsAnsweredBy = ({ kind, id }: Message): string[] =>
  kind === 'response' && id !== undefined ? [id, idWithOtherType(id)] : [];

/** Pairs replies with requests. It holds one value for each request that waits for a reply. */
export class RequestMap<Value> {
  private readonly byKey = new Map<string, Value>();

  set(sender: Sender, id: string | undefined, value: Value): void {
    this.byKey.set(requestKey(sender, id), value);
  }

  get(sender: Sender, id: string | undefined): Value | undefined {
    return this.byKey.get(requestKey(sender, id));
  }

  delete(sender: Sender, id: string | undefined): void {
    this.byKey.delete(requestKey(sender, id));
  }

  /** The request that `reply` answers. `sender` is who sent the reply. */
  answeredBy(sender: Sender, reply: Message): Value | undefined {
    return this.byKey.get(this.keyAnsweredBy(sender, reply));
  }

  /** Like `answeredBy`, but also removes the request. */
  takeAnsweredBy(sender: Sender, reply: Message): Value | undefined {
    const key = this.keyAnsweredBy(sender, reply);
    const value = this.byKey.get(key);
    this.byKey.delete(key);
    return value;
  }

  values(): Value[] {
    return [...this.byKey.values()];
  }

  clear(): void {
    this.byKey.clear();
  }

  private keyAnsweredBy(sender: Sender, reply: Message): string {
    for (const id of idsAnsweredBy(reply)) {
      const key = requestKey(receiverOf(sender), id);
      if (this.byKey.has(key)) return key;
    }
    return '';
  }
}
