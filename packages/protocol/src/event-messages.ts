// The vocabulary of the Events extension.
import { asArray, asObject, type JsonPath } from '@mcp-inspect/json';
import type { Message } from './message.ts';

/** The request that starts each delivery mode. */
export const DELIVERY_METHODS = { poll: 'events/poll', push: 'events/stream', webhook: 'events/subscribe' } as const;
export type DeliveryMode = keyof typeof DELIVERY_METHODS;
export const DELIVERY_MODES = Object.keys(DELIVERY_METHODS) as DeliveryMode[];

export const deliveryModeOf = (method: string | undefined): DeliveryMode | undefined =>
  DELIVERY_MODES.find((mode) => DELIVERY_METHODS[mode] === method);

/** Whether a request names an event type and its arguments. */
export const isSubscriptionMethod = (method: string | undefined): boolean =>
  deliveryModeOf(method) !== undefined || method === 'events/unsubscribe';

/** For a notification on a push stream: `active`, `event`, `heartbeat`, `error` or `terminated`. */
export const streamStepOf = ({ method }: Message): string | undefined =>
  /^notifications\/events\/(active|event|heartbeat|error|terminated)$/.exec(method ?? '')?.[1];

/** The events in a server's message, each with its path. `answers` is the method of the request, for a reply. */
export function occurrencesIn(message: Message, answers: string | undefined): [value: unknown, path: JsonPath][] {
  if (message.method === 'notifications/events/event') return [[message.params, ['params']]];
  if (answers !== DELIVERY_METHODS.poll) return [];
  return asArray(asObject(message.result).events).map((value, index) => [value, ['result', 'events', index]]);
}
