import { withTimeout } from '@mcp-inspect/client';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asLabel, asObject, clip, isObject, type PlainObject } from '@mcp-inspect/json';
import { createFailure, type Failure, type Message, revisionsInError } from '@mcp-inspect/protocol';
import { notificationText, paramsOf } from './frames.ts';
import type { HostLink } from './host-link.ts';
import { isUnknownMethod, LISTED_CAPABILITIES } from './seen-lists.ts';
import type { ServerRun } from './server-run.ts';

/** How long to wait for each reply after the opening. */
const REPLY_MS = 10_000;

const RECONNECT = msg(
  'tap.watch.reconnect',
  'The host opened with a revision that this server does not speak, so reconnect the host.',
);

const describeRefusal = (method: string, reply: Message) =>
  msg('tap.watch.refused', 'The server refused {method}: {reason}', {
    method,
    reason: clip(asLabel(asObject(reply.error).message ?? reply.text), 500),
  });

/** What no notification can tell a host: it reads these only in the opening. */
function describeUnseen(agreed: PlainObject, opened: PlainObject): Translatable[] {
  const [before, after] = [asObject(agreed.capabilities), asObject(opened.capabilities)];
  const added = LISTED_CAPABILITIES.filter((name) => name in after && !(name in before)).map((capability) =>
    msg(
      'tap.watch.new-capability',
      'The server now declares {capability}. The host will see that only after it reconnects.',
      { capability },
    ),
  );
  if (agreed.protocolVersion === opened.protocolVersion) return added;
  const versions = { before: asLabel(agreed.protocolVersion), after: asLabel(opened.protocolVersion) };
  return [
    ...added,
    msg(
      'tap.watch.other-revision',
      'The server now speaks {after}, but the host agreed on {before}. If calls fail, reconnect the host.',
      versions,
    ),
  ];
}

/**
 * Brings a new server to where the host left the earlier one: the opening, the log level and the subscriptions.
 * Resolves with a failure if the server refuses the opening.
 */
export async function reopen(
  server: ServerRun,
  { session, streams }: HostLink,
  warn: (text: Translatable) => void,
): Promise<Failure | undefined> {
  if (!session.opening) return undefined;
  const { method, params } = session.opening;
  const reply = await server.ask(method, params);
  if (!reply) return undefined;
  // A host need not send `server/discover`, so it may have worked with a server that lacks it.
  const isOptional = method === 'server/discover' && !session.agreed && isUnknownMethod(reply);
  if (!isObject(reply.result) && !isOptional) {
    const cause = describeRefusal(method, reply);
    const isOtherRevision = revisionsInError(reply).length > 0 || isUnknownMethod(reply);
    return createFailure('refused', isOtherRevision ? sentences(cause, RECONNECT) : cause);
  }
  if (session.agreed) for (const text of describeUnseen(session.agreed, asObject(reply.result))) warn(text);
  if (session.hasSentInitialized) server.send(notificationText('notifications/initialized'));
  await Promise.all(
    session.settings.map(async (request) => {
      const { method = '' } = request;
      const answer = await withTimeout(server.ask(method, paramsOf(request)), REPLY_MS);
      if (answer?.error !== undefined) warn(describeRefusal(method, answer));
    }),
  );
  for (const { text } of streams.requests) server.send(text);
  return undefined;
}

/** Tells the host which of the lists that it has read are different on this server. */
export async function announceChanges(server: ServerRun, link: HostLink): Promise<void> {
  const ask = (method: string, params?: string) => withTimeout(server.ask(method, params), REPLY_MS);
  const changed = await link.lists.findChanged(ask, link.session.meta, () => server.isStopping);
  for (const capability of changed) link.announce(capability);
}
