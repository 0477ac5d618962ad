import { asObject, objectText, sliceAt } from '@mcp-inspect/json';
import { META, type Message } from '@mcp-inspect/protocol';
import { idInParams, notificationText, streamMeta, withValueAt } from './frames.ts';
import { LISTED_CAPABILITIES, type ListedCapability } from './seen-lists.ts';

export const ACKNOWLEDGED = 'notifications/subscriptions/acknowledged';

const wantedLists = ({ params }: Message) =>
  LISTED_CAPABILITIES.filter((capability) => asObject(params.notifications)[`${capability}ListChanged`] === true);

/** The host's `subscriptions/listen` streams, by id. For the host they stay open over any number of restarts. */
export class Streams {
  private readonly open = new Map<string, { request: Message; isAcknowledged: boolean }>();

  get requests(): Message[] {
    return [...this.open.values()].map(({ request }) => request);
  }

  add(request: Message): void {
    this.open.set(request.id ?? '', { request, isAcknowledged: false });
  }

  delete(id: string): void {
    this.open.delete(id);
  }

  has(id: string): boolean {
    return this.open.has(id);
  }

  isAcknowledged(id: string): boolean {
    return this.open.get(id)?.isAcknowledged ?? false;
  }

  /** Whether the stream is needed to announce changed lists, which we do even if the server does not. */
  wantsLists(id: string): boolean {
    const stream = this.open.get(id);
    return stream !== undefined && wantedLists(stream.request).length > 0;
  }

  /** A server's acknowledgement as the host should get it: only once, and with every list that it asked about. */
  passAcknowledgement(message: Message): string | undefined {
    const { text, params } = message;
    const stream = this.open.get(idInParams(message, ['_meta', META.subscriptionId]) ?? '');
    if (!stream) return text;
    if (stream.isAcknowledged) return undefined;
    stream.isAcknowledged = true;
    return wantedLists(stream.request)
      .map((capability) => `${capability}ListChanged`)
      .filter((key) => asObject(params.notifications)[key] !== true)
      .reduce((changed, key) => withValueAt(changed, ['params', 'notifications', key], 'true'), text);
  }

  /** Our own acknowledgement, for a stream that has none and that no server will acknowledge for now. */
  acknowledge(id: string): string | undefined {
    const stream = this.open.get(id);
    if (!stream || stream.isAcknowledged) return undefined;
    stream.isAcknowledged = true;
    const notifications = sliceAt(stream.request.text, ['params', 'notifications']) ?? '{}';
    return notificationText(ACKNOWLEDGED, objectText({ _meta: streamMeta(id), notifications }));
  }

  /** The ids of the streams that asked to hear of this change. */
  listeningTo(capability: ListedCapability): string[] {
    return [...this.open].filter(([, { request }]) => wantedLists(request).includes(capability)).map(([id]) => id);
  }
}
