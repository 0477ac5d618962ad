import { objectText, withMember } from '@mcp-inspect/json';
import { idsAnsweredBy, type Message } from '@mcp-inspect/protocol';
import { CANCELLED, cancelledIdOf, nextOwnId, notificationText, withValueAt } from './frames.ts';

/**
 * The server's requests that wait for the host. Each new server counts its ids from the start again, so after a restart
 * the host gets ids of ours. A late answer to an earlier server can then be told from an answer to this one.
 */
export class ServerRequests {
  /** Maps the id that the host knows to the server's own. */
  private readonly open = new Map<string, string>();

  /** A server's request or cancellation, as the host gets it. */
  toHost(message: Message, isFirstServer: boolean): string {
    const { kind, id = '', text } = message;
    if (kind === 'request') {
      const hostId = isFirstServer ? id : nextOwnId();
      this.open.set(hostId, id);
      return hostId === id ? text : withMember(text, 'id', hostId);
    }
    const cancelledId = cancelledIdOf(message);
    const [hostId] = (cancelledId && [...this.open].find(([, own]) => own === cancelledId)) || [];
    if (hostId === undefined) return text;
    this.open.delete(hostId);
    return hostId === cancelledId ? text : withValueAt(text, ['params', 'requestId'], hostId);
  }

  /** A host's answer, as the server gets it. Undefined if this server does not wait for it. */
  toServer(answer: Message, isFirstServer: boolean): string | undefined {
    const hostId = idsAnsweredBy(answer).find((id) => this.open.has(id));
    if (hostId === undefined) return isFirstServer || (answer.id ?? 'null') === 'null' ? answer.text : undefined;
    const id = this.open.get(hostId) as string;
    this.open.delete(hostId);
    if (id === hostId) return answer.text;
    // A faulty answer may not even be JSON.
    return answer.fault ? answer.text.replace(hostId, () => id) : withMember(answer.text, 'id', id);
  }

  /** The server has ended. Returns the notifications that cancel its requests. */
  cancelAll(reason: string): string[] {
    const ids = [...this.open.keys()];
    this.open.clear();
    return ids.map((id) => notificationText(CANCELLED, objectText({ requestId: id, reason: JSON.stringify(reason) })));
  }
}
