import type { Translatable } from '@mcp-inspect/i18n';
import { msg, sentences } from '@mcp-inspect/i18n';
import { asLabel, asObject, asString, isObject, objectText } from '@mcp-inspect/json';
import type { ClientSettings, Failure, Target } from '@mcp-inspect/protocol';
import {
  createFailure,
  isModern,
  LATEST_LEGACY_REVISION,
  type Message,
  MODERN_REVISION,
  REVISIONS,
  revisionsInError,
  UNSUPPORTED_VERSION,
} from '@mcp-inspect/protocol';
import type { TransportName } from '@mcp-inspect/trace';
import type { Connection } from './connection.ts';
import type { Outcome, PendingRequest } from './pending-requests.ts';
import { clientInfo, declaredCapabilities, type RequestWriter } from './requests.ts';

const PROBE_SILENCE_MS = 2000;
const HTTP_PROBE_TIMEOUT_MS = 10_000;
const SSE_HINT_STATUSES = [400, 404, 405];
/** Header mismatch and missing capability: only a modern server knows them. */
const MODERN_REFUSALS: unknown[] = [-32020, -32021];

const POST_REFUSED = msg(
  'negotiation.post-refused',
  'The address refused a POST, so the older HTTP+SSE transport is tried.',
);
const SLOW_DISCOVER = msg(
  'negotiation.slow-discover',
  'The server answered late that it supports {version}, so it is restarted to use that version.',
  { version: MODERN_REVISION },
);
const EXITED_AT_PROBE = msg(
  'negotiation.exited-at-probe',
  'The server may have exited because of server/discover, so it is restarted without that request.',
);
const PROBE_UNANSWERED = createFailure(
  'cancelled',
  msg('negotiation.probe-unanswered', 'The server did not answer server/discover.'),
);

export type Agreement = { revision: string; failure?: undefined } | { failure: Failure };

export interface NegotiationContext {
  target: Target;
  settings: ClientSettings;
  writer: RequestWriter;
  /** The revision that this session's last connection used. */
  remembered?: string;
  /** The HTTP status of the answer to the latest POST. */
  lastStatus(): number | undefined;
  /** Ends the current connection, and starts another. */
  open(transport: TransportName, reason?: Translatable): Promise<Connection | Failure>;
}

/** The revisions that a modern server names, in a result or in an unsupported-version error. */
function offeredVersions(reply: Message | undefined): string[] | undefined {
  if (asObject(reply?.error).code === UNSUPPORTED_VERSION) return revisionsInError(reply);
  const versions = asObject(reply?.result).supportedVersions;
  return Array.isArray(versions) ? versions.map(asLabel) : undefined;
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

const refusal = (method: string, { reply, failure }: Outcome): Agreement => ({
  failure: failure ?? createFailure('refused', describeRefusal(method, reply)),
});

/** Finds the transport and the revision that a server speaks. Every step is a frame in the trace. */
export class Negotiation {
  private readonly acceptable: string[];
  private connection!: Connection;

  constructor(private readonly context: NegotiationContext) {
    const { protocol } = context.target;
    const isAllowed = (revision: string) => (protocol === 'legacy' ? !isModern(revision) : revision === protocol);
    this.acceptable = protocol ? REVISIONS.filter(isAllowed) : REVISIONS;
  }

  async run(): Promise<Agreement> {
    const { target } = this.context;
    const transport = 'url' in target ? (target.transport ?? 'http') : 'stdio';
    const agreement = await this.connectOver(transport, undefined, () => this.chooseRevision());
    const maySpeakSse = 'url' in target && !target.transport && !isModern(target.protocol);
    const { kind, status = 0 } = agreement.failure ?? {};
    // A JSON-RPC error with status 400 comes from the right endpoint. With 404 or 405 the server may use HTTP+SSE.
    const isWrongEndpoint = kind === 'refused' && [404, 405].includes(this.context.lastStatus() ?? 0);
    if (!maySpeakSse || !(SSE_HINT_STATUSES.includes(status) || isWrongEndpoint)) return agreement;
    const overSse = await this.connectOver('sse', POST_REFUSED, () => this.initialize());
    return overSse.failure?.kind === 'http' ? agreement : overSse;
  }

  private async connectOver(
    transport: TransportName,
    reason: Translatable | undefined,
    step: () => Promise<Agreement>,
  ): Promise<Agreement> {
    const opened = await this.context.open(transport, reason);
    if ('kind' in opened) return { failure: opened };
    this.connection = opened;
    return step();
  }

  private chooseRevision(): Promise<Agreement> {
    const { target, remembered } = this.context;
    if (target.protocol) return isModern(target.protocol) ? this.discover() : this.initialize();
    if (this.connection.transport.name === 'sse') return this.initialize();
    if (remembered) return isModern(remembered) ? this.discover() : this.initialize();
    return this.connection.transport.name === 'stdio' ? this.probeProcess() : this.discover(HTTP_PROBE_TIMEOUT_MS);
  }

  private sendProbe(timeoutMs: number): PendingRequest {
    const probe = this.context.target.protocol ? undefined : true;
    return this.context.writer.send(this.connection, MODERN_REVISION, 'server/discover', undefined, {
      probe,
      timeoutMs,
    });
  }

  private async discover(timeoutMs = this.connection.timeoutMs): Promise<Agreement> {
    return this.afterProbe(await this.sendProbe(Math.min(timeoutMs, this.connection.timeoutMs)).done);
  }

  /** No reply may mean an old server that ignores the probe, or any server that starts slowly. */
  private async probeProcess(): Promise<Agreement> {
    const probe = this.sendProbe(Number.POSITIVE_INFINITY);
    const early = await this.connection.holds.withTimeout(
      probe.done,
      Math.min(PROBE_SILENCE_MS, this.connection.timeoutMs),
    );
    if (early) return this.afterProbe(early);

    const opening = this.sendInitialize(LATEST_LEGACY_REVISION);
    const first = await Promise.race([probe.done, opening.done]);
    if (offeredVersions(first.reply)?.includes(MODERN_REVISION)) {
      // A server that speaks both eras stays in the old one once it has seen `initialize`.
      return this.connectOver('stdio', SLOW_DISCOVER, () => this.discover());
    }
    const outcome = await opening.done;
    if (outcome.failure?.kind === 'exited') return this.afterProbe(outcome);
    this.connection.abandon(probe, PROBE_UNANSWERED);
    return this.afterInitialize(outcome, LATEST_LEGACY_REVISION);
  }

  private async afterProbe(outcome: Outcome, mayRetry = true): Promise<Agreement> {
    const { reply, failure } = outcome;
    const offered = offeredVersions(reply);
    if (offered) {
      const revision = this.acceptable.find((each) => offered.includes(each));
      if (!revision) return this.noCommonRevision(offered);
      if (!isModern(revision)) return this.initialize(revision);
      if (isObject(reply?.result)) return { revision };
      if (mayRetry) return this.afterProbe(await this.sendProbe(this.connection.timeoutMs).done, false);
    }
    const isModernServer = offered || MODERN_REFUSALS.includes(asObject(reply?.error).code);
    if (isModernServer || this.context.target.protocol) return refusal('server/discover', outcome);
    if (failure?.kind === 'exited') return this.connectOver('stdio', EXITED_AT_PROBE, () => this.initialize());
    const mayBeOlder =
      !failure || failure.kind === 'http' || failure.kind === 'timeout' || failure.code === 'ECONNRESET';
    return mayBeOlder ? this.initialize() : { failure };
  }

  private sendInitialize(revision: string): PendingRequest {
    const { settings, writer } = this.context;
    const params = objectText({
      protocolVersion: JSON.stringify(revision),
      capabilities: declaredCapabilities(settings, revision),
      clientInfo: clientInfo(settings),
    });
    return writer.send(this.connection, revision, 'initialize', params);
  }

  private async initialize(wanted = this.context.target.protocol ?? 'legacy'): Promise<Agreement> {
    const revision = wanted === 'legacy' ? LATEST_LEGACY_REVISION : wanted;
    return this.afterInitialize(await this.sendInitialize(revision).done, revision);
  }

  private async afterInitialize(outcome: Outcome, asked: string): Promise<Agreement> {
    const result = outcome.reply?.result;
    if (!isObject(result)) {
      const offered = offeredVersions(outcome.reply) ?? revisionsInError(outcome.reply);
      if (this.context.remembered && !isModern(this.context.remembered) && outcome.reply) {
        // The server may have been upgraded since the last connection.
        this.context.remembered = undefined;
        return this.discover();
      }
      return offered.length > 0 ? this.noCommonRevision(offered) : refusal('initialize', outcome);
    }
    const revision = asString(result.protocolVersion) ?? asked;
    if (isModern(revision) || !this.acceptable.includes(revision)) return this.noCommonRevision([revision]);
    const { delivered } = this.connection.notify('notifications/initialized');
    // Over HTTP a later request could overtake it.
    if (delivered) await this.connection.holds.withTimeout(delivered, this.connection.timeoutMs);
    return { revision };
  }

  private noCommonRevision(theirs: string[]): Agreement {
    const [server, client] = [theirs.join(', '), this.acceptable.join(', ')];
    const text = sentences(
      msg('negotiation.no-common-version', 'The server and the client have no protocol version in common.'),
      server
        ? msg('negotiation.server-versions', 'The server supports {versions}.', { versions: server })
        : msg('negotiation.server-no-versions', 'The server lists no version.'),
      this.context.target.protocol
        ? msg('negotiation.pinned-versions', 'You chose {versions}.', { versions: client })
        : msg('negotiation.client-versions', 'mcp-inspect supports {versions}.', { versions: client }),
    );
    return { failure: createFailure('version', text) };
  }
}
