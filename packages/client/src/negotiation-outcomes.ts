// What the outcome of `server/discover` or `initialize` says about a server.
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asLabel, asObject } from '@mcp-inspect/json';
import { createFailure, type Failure, METHOD_NOT_FOUND, type Message, revisionsInError } from '@mcp-inspect/protocol';
import type { Outcome } from './pending-requests.ts';

/** The error codes for a header mismatch and for a missing capability. */
const MODERN_REFUSALS: unknown[] = [-32020, -32021];
/** The statuses with which web frameworks answer a body that they cannot read. */
const UNREADABLE_BODY_STATUSES = [400, 422, 500];

/** The protocol versions that a server lists in its `server/discover` result or in an error. */
export function offeredVersions(reply: Message | undefined): string[] {
  const versions = asObject(reply?.result).supportedVersions;
  return Array.isArray(versions) ? versions.map(asLabel) : revisionsInError(reply);
}

export const isModernRefusal = ({ reply }: Outcome): boolean => MODERN_REFUSALS.includes(asObject(reply?.error).code);

/** Whether the server read the request and refused it. If so, a different request may work. */
export const isRefusal = ({ reply, failure }: Outcome): boolean =>
  failure ? UNREADABLE_BODY_STATUSES.includes(failure.status ?? 0) : reply.error !== undefined;

/** Whether the failure says nothing about the server's protocol versions, because it may be slow or still starting. */
export const isInconclusive = ({ failure }: Outcome): boolean =>
  failure !== undefined && (['timeout', 'network'].includes(failure.kind) || (failure.status ?? 0) >= 500);

/** Whether `initialize` would fail just as the probe did, because the request itself was not the reason. */
export function endsNegotiation({ kind, code = '' }: Failure): boolean {
  if (kind === 'network') return !/^(ECONNRESET|EPIPE|HPE_.*)$/.test(code);
  return ['spawn', 'auth', 'cancelled', 'limit'].includes(kind);
}

function describeRefusal(method: string, reply: Message): Translatable {
  const { fault } = reply;
  if (fault) return msg('negotiation.invalid-reply', 'The reply to {method} is not valid: {fault}', { method, fault });
  if (reply.error === undefined) {
    return msg('negotiation.no-versions', 'The reply to {method} does not list any protocol version.', { method });
  }
  const { code, message } = asObject(reply.error);
  return msg('negotiation.refused', 'The server refused {method}: {message} ({code})', {
    method,
    message: String(message),
    code: String(code),
  });
}

const adviceFor = (method: string, { error }: Message) =>
  method === 'initialize' && asObject(error).code === METHOD_NOT_FOUND
    ? msg(
        'negotiation.no-handshake',
        'Hosts start with that request, so a server must answer it before any tool can be used. An MCP SDK does this for you.',
      )
    : undefined;

export const failureOf = (method: string, { reply, failure }: Outcome): Failure =>
  failure ?? createFailure('refused', describeRefusal(method, reply), { advice: adviceFor(method, reply) });

export function noCommonRevision(theirs: string[], ours: string[], isPinned: boolean): Failure {
  const [server, client] = [theirs.join(', '), ours.join(', ')];
  const text = sentences(
    msg('negotiation.no-common-version', 'The server and the client have no protocol version in common.'),
    server
      ? msg('negotiation.server-versions', 'The server supports {versions}.', { versions: server })
      : msg('negotiation.server-no-versions', 'The server lists no version.'),
    isPinned
      ? msg('negotiation.pinned-versions', 'You chose {versions}.', { versions: client })
      : msg('negotiation.client-versions', 'mcp-inspect supports {versions}.', { versions: client }),
  );
  return createFailure('version', text);
}
