import { DELIVERY_MODES } from '@mcp-inspect/protocol';
import * as v from 'valibot';
import { optionalText, text, wholeNumber, wholeNumberIn } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { LiveSession } from '../sessions/live-session.ts';
import type { EventSubscriptions } from './event-subscriptions.ts';

const loaded = new WeakMap<LiveSession, Promise<EventSubscriptions>>();

/** Few servers have events, so their code is loaded at the first subscription. */
function subscriptionsOf(session: LiveSession): Promise<EventSubscriptions> {
  const known = loaded.get(session);
  if (known) return known;
  const loading = import('./event-subscriptions.ts').then((module) => new module.EventSubscriptions(session.client));
  loaded.set(session, loading);
  session.beforeClose.push(async () => (await loading).close());
  return loading;
}

export const eventOperations = {
  subscribeToEvents: operation(
    {
      name: text,
      mode: v.picklist(DELIVERY_MODES),
      arguments: text,
      cursor: optionalText,
      port: v.optional(wholeNumberIn(1, 65_535)),
      publicUrl: optionalText,
    },
    async (session: LiveSession, { name, mode, arguments: args, cursor, port, publicUrl }) =>
      (await subscriptionsOf(session)).subscribe({ name, mode, arguments: args, cursor, port, publicUrl }),
  ),
  stopEvents: operation({ subscription: wholeNumber }, async (session: LiveSession, { subscription }) =>
    (await subscriptionsOf(session)).stop(subscription),
  ),
};
