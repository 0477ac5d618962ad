import { objectText, sliceAt, withMember } from '@mcp-inspect/json';
import { idsAnsweredBy, type Message } from '@mcp-inspect/protocol';
import { nextOwnId, notificationText, withValueAt } from './frames.ts';

const CANCELLED = 'notifications/cancelled';

/**
 * The server's requests that wait for the host. Each new server counts its ids from the start again, so after a restart
 * the host gets ids of ours. A late answer to an earlier server can then be told from an answer to this one.
 */
export class ServerRequests {
  /** Maps the id that the host knows to the server's own. */
  private readonly open = new Map<string, string>();
  private isFirstServer = true;

  /** A server's request or cancellation, as the host gets it. */
  toHost({ kind, method, id = '', text }: Message): string {
    if (kind === 'request') {
      const hostId = this.isFirstServer ? id : nextOwnId();
      this.open.set(hostId, id);
      return hostId === id ? text : withMember(text, 'id', hostId);
    }
    const cancelledId = method === CANCELLED ? sliceAt(text, ['params', 'requestId']) : undefined;
    const [hostId] = (cancelledId && [...this.open].find(([, own]) => own === cancelledId)) || [];
    if (hostId === undefined) return text;
    this.open.delete(hostId);
    return hostId === cancelledId ? text : withValueAt(text, ['params', 'requestId'], hostId);
  }

  /** A host's answer, as the server gets it. Undefined if this server does not wait for it. */
  toServer(answer: Message): string | undefined {
    const hostId = idsAnsweredBy(answer).find((id) => this.open.has(id));
    if (hostId === undefined) return this.isFirstServer || (answer.id ?? 'null') === 'null' ? answer.text : undefined;
    const id = this.open.get(hostId);
    this.open.delete(hostId);
    return id === hostId ? answer.text : withMember(answer.text, 'id', id);
  }

  /** The server has ended. Returns the notifications that cancel its requests. */
  cancelAll(reason: string): string[] {
    const ids = [...this.open.keys()];
    this.open.clear();
    this.isFirstServer = false;
    return ids.map((id) => notificationText(CANCELLED, objectText({ requestId: id, reason: JSON.stringify(reason) })));
  }
}
