import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, asString, isObject, objectText } from '@mcp-inspect/json';
import type { ClientSettings, Failure, Target } from '@mcp-inspect/protocol';
import {
  createFailure,
  fullCapabilities,
  headerValue,
  isModern,
  LATEST_LEGACY_REVISION,
  MODERN_REVISION,
  REVISIONS,
} from '@mcp-inspect/protocol';
import { type Attempt, note, type Recorder, type TransportName } from '@mcp-inspect/trace';
import type { Connection } from './connection.ts';
import {
  endsNegotiation,
  failureOf,
  isInconclusive,
  isModernRefusal,
  isRefusal,
  noCommonRevision,
  offeredVersions,
} from './negotiation-outcomes.ts';
import type { Outcome, PendingRequest } from './pending-requests.ts';
import { clientInfo, declaredCapabilities, type RequestWriter } from './requests.ts';
import { OLDER_TRANSPORT } from './transport.ts';
import { withTimeout } from './waiting.ts';

const PROBE_SILENCE_MS = 2000;
const PROBE_TIMEOUT_MS = 10_000;
const SSE_HINT_STATUSES = [400, 404, 405, 406, 415, 501];
/**
 * A Streamable HTTP server may also answer a GET with a stream, but never sends an `endpoint` event. So the wait is
 * short.
 */
const SSE_ENDPOINT_WAIT_MS = 3000;
/** A draft of 2024-11-05 that the TypeScript SDK accepts. We never offer it first. */
const DRAFT_REVISION = '2024-10-07';
const REDUCED_CAPABILITIES = fullCapabilities('2025-06-18');

const POST_REFUSED = msg(
  'negotiation.post-refused',
  'The address refused a POST, so the older HTTP+SSE transport is tried.',
);
const POST_OPENED_STREAM = msg(
  'negotiation.post-opened-stream',
  'The address answered a POST with the stream of the older HTTP+SSE transport, so that transport is tried.',
);
const SLOW_DISCOVER = msg(
  'negotiation.slow-discover',
  'The server answered late that it supports {version}, so it is restarted to use that version.',
  { version: MODERN_REVISION },
);
const KEPT_FOR_DEBUGGER = msg(
  'negotiation.kept-for-debugger',
  'The server answered late that it supports {version}. It is not restarted, because that would disconnect a debugger. To use {version}, give `--protocol {version}`.',
  { version: MODERN_REVISION },
);
const EXITED_AT_PROBE = msg(
  'negotiation.exited-at-probe',
  'The server may have exited because of server/discover, so it is restarted without that request.',
);
const FAILED_AFTER_PROBE = msg(
  'negotiation.failed-after-probe',
  'The initialize request may have failed because server/discover came first, so the server is restarted without that request.',
);
const RETRYING_FEWER_CAPABILITIES = msg(
  'negotiation.plainer-capabilities',
  'The server did not accept initialize, so it is sent again with fewer client capabilities.',
);
const EXITED_AT_REFUSAL = msg('negotiation.exited-at-refusal', 'The server exited, so it is restarted.');
const PROBE_UNANSWERED = createFailure(
  'cancelled',
  msg('negotiation.probe-unanswered', 'The server did not answer server/discover.'),
);

export type Agreement = { revision: string; failure?: undefined } | { failure: Failure };

export interface NegotiationContext {
  target: Target;
  settings: ClientSettings;
  writer: RequestWriter;
  recorder: Recorder;
  /** The revision that this session's last connection used. */
  lastRevision?: string;
  attempt(): Attempt;
  /** False if a slow start may be a pause in a debugger, which a restart would disconnect. */
  mayRestart(): boolean;
  /** Ends the current connection, and starts another. */
  open(transport: TransportName, reason?: Translatable): Promise<Connection | Failure>;
}

const isAccepted = ({ reply }: Outcome) => isObject(reply?.result);

/** Finds the transport and the revision that a server speaks. Every step is a frame in the trace. */
export class Negotiation {
  /** The server stopped listening after the probe, so the next connection should not send it. */
  probeWasFatal = false;
  private readonly acceptableRevisions: string[];
  private readonly askedRevisions = new Set<string>();
  private connection!: Connection;
  /** Whether the probe (`server/discover`) was answered on the current connection. Undefined if none was sent. */
  private probe?: 'unanswered' | 'answered';
  /** False once a probe got a clear answer, or was sent a second time. */
  private mayBeModern: boolean;

  constructor(private readonly context: NegotiationContext) {
    const { protocol } = context.target;
    const isAllowed = (revision: string) => (protocol === 'legacy' ? !isModern(revision) : revision === protocol);
    this.acceptableRevisions = [...REVISIONS, DRAFT_REVISION].filter((revision) => !protocol || isAllowed(revision));
    this.mayBeModern = !protocol;
  }

  async run(): Promise<Agreement> {
    const { target } = this.context;
    const transport = 'url' in target ? (target.transport ?? 'http') : 'stdio';
    const agreement = await this.connectOver(transport, undefined, () => this.chooseRevision());
    const maySpeakSse = 'url' in target && !target.transport && !isModern(target.protocol);
    return maySpeakSse && agreement.failure ? this.trySse(agreement.failure) : agreement;
  }

  private get lastStatus(): number {
    return this.context.attempt().response?.status ?? 0;
  }

  private async trySse(failure: Failure): Promise<Agreement> {
    const statusSuggestsSse = ['http', 'refused'].includes(failure.kind) && SSE_HINT_STATUSES.includes(this.lastStatus);
    const hasSpokenModern = this.probe === 'answered' && this.askedRevisions.size === 0;
    if (failure !== OLDER_TRANSPORT && (!statusSuggestsSse || hasSpokenModern)) return { failure };
    const mayBeStreamableHttp = failure.kind === 'refused' && this.lastStatus === 400;
    const opening = this.open('sse', failure === OLDER_TRANSPORT ? POST_OPENED_STREAM : POST_REFUSED);
    const opened = (await (mayBeStreamableHttp ? withTimeout(opening, SSE_ENDPOINT_WAIT_MS) : opening)) ?? failure;
    const overSse = 'kind' in opened ? { failure: opened } : await this.initialize();
    return overSse.failure?.kind === 'http' ? { failure } : overSse;
  }

  private async open(transport: TransportName, reason: Translatable | undefined): Promise<Connection | Failure> {
    const opened = await this.context.open(transport, reason);
    if (!('kind' in opened)) [this.connection, this.probe] = [opened, undefined];
    return opened;
  }

  private async connectOver(
    transport: TransportName,
    reason: Translatable | undefined,
    step: () => Promise<Agreement>,
  ): Promise<Agreement> {
    const opened = await this.open(transport, reason);
    return 'kind' in opened ? { failure: opened } : step();
  }

  private chooseRevision(): Promise<Agreement> {
    const { target, lastRevision } = this.context;
    if (target.protocol) return isModern(target.protocol) ? this.discover() : this.initialize();
    if (this.connection.transport.name === 'sse') return this.initialize();
    if (lastRevision) return isModern(lastRevision) ? this.discover() : this.initialize();
    return this.connection.transport.name === 'stdio' ? this.probeProcess() : this.discover(PROBE_TIMEOUT_MS);
  }

  private sendProbe(timeoutMs?: number): PendingRequest {
    const { target, writer } = this.context;
    const probe = target.protocol ? undefined : true;
    this.probe = 'unanswered';
    return writer.send(this.connection, MODERN_REVISION, 'server/discover', undefined, { probe, timeoutMs });
  }

  private async askVersions(timeoutMs?: number): Promise<Outcome> {
    const request = this.sendProbe(timeoutMs && Math.min(timeoutMs, this.connection.timeoutMs));
    const outcome = await request.done;
    // A server that takes one connection at a time would never see the next request.
    if (outcome.failure?.kind === 'timeout') this.connection.transport.abort?.(request.seq);
    return outcome;
  }

  private async discover(timeoutMs?: number): Promise<Agreement> {
    return this.afterProbe(await this.askVersions(timeoutMs));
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
    const { reply } = (await Promise.race([probe.done, opening.done.then(() => undefined)])) ?? {};
    const offersModern = offeredVersions(reply).includes(MODERN_REVISION);
    if (offersModern && this.context.mayRestart()) {
      // A server that supports old and new versions keeps to the old ones after `initialize`, so restart it.
      return this.connectOver('stdio', SLOW_DISCOVER, () => this.discover());
    }
    if (reply) [this.probe, this.mayBeModern] = ['answered', false];
    const outcome = await opening.done;
    if (offersModern && outcome.reply?.error !== undefined) return this.discover();
    if (offersModern && isAccepted(outcome)) this.context.recorder.record(note(KEPT_FOR_DEBUGGER));
    if (outcome.failure?.kind === 'exited' && !reply) return this.afterProbe(outcome);
    this.connection.abandon(probe, PROBE_UNANSWERED);
    return this.afterInitialize(outcome, LATEST_LEGACY_REVISION);
  }

  private async afterProbe(outcome: Outcome, mayRetry = true): Promise<Agreement> {
    const { reply, failure } = outcome;
    if (reply) this.probe = 'answered';
    this.mayBeModern &&= isInconclusive(outcome);
    const offered = offeredVersions(reply);
    const revision = this.acceptableRevisions.find((each) => offered.includes(each));
    if (revision && !isModern(revision)) return this.initialize(revision);
    if (revision && isAccepted(outcome)) return { revision };
    if (revision && mayRetry) return this.afterProbe(await this.askVersions(), false);

    const refused = {
      failure: !revision && offered.length > 0 ? this.mismatch(offered) : failureOf('server/discover', outcome),
    };
    // The specification forbids a fallback after an error that marks a modern server.
    const isModernServer = isModernRefusal(outcome) && this.lastStatus === 400;
    const hasNoVersionForUs =
      !revision && offered.some((each) => /^\d{4}-/.test(each) && isModern(each)) && reply?.error !== undefined;
    if (this.context.target.protocol || isModernServer || hasNoVersionForUs) return refused;
    if (failure?.kind === 'exited') return this.connectOver('stdio', EXITED_AT_PROBE, () => this.initialize());
    if (failure === OLDER_TRANSPORT || (failure && endsNegotiation(failure) && !this.isBlockedByGateway()))
      return refused;
    const agreement = await this.initialize();
    this.probeWasFatal = failure?.code === 'ECONNRESET' && agreement.failure?.code === 'ECONNREFUSED';
    const probeFailureIsClearer = offered.length > 0 || isModernRefusal(outcome);
    return agreement.failure && agreement.failure.kind !== 'cancelled' && probeFailureIsClearer ? refused : agreement;
  }

  /**
   * Whether a gateway blocked the probe as an unknown method: status 403, with no request to sign in. If the body is a
   * JSON-RPC error that does not mention the method, the 403 is taken to mean that this client has no access at all.
   */
  private isBlockedByGateway(): boolean {
    const { response, body = '' } = this.context.attempt().http.exchanges.at(-1) ?? {};
    if (response?.status !== 403 || headerValue(response.headers, 'www-authenticate') !== undefined) return false;
    return !body.includes('"jsonrpc"') || /method|discover/i.test(body);
  }

  private sendInitialize(revision: string, capabilities?: string): PendingRequest {
    const { settings, writer } = this.context;
    const params = objectText({
      protocolVersion: JSON.stringify(revision),
      capabilities: capabilities ?? declaredCapabilities(settings, revision),
      clientInfo: clientInfo(settings),
    });
    this.askedRevisions.add(revision);
    return writer.send(this.connection, revision, 'initialize', params);
  }

  private async initialize(protocol = this.context.target.protocol ?? 'legacy'): Promise<Agreement> {
    const revision = protocol === 'legacy' ? LATEST_LEGACY_REVISION : protocol;
    return this.afterInitialize(await this.sendInitialize(revision).done, revision);
  }

  /** After a failure, retries in case we caused it: by our protocol version, our probe or our capabilities. */
  private async afterInitialize(outcome: Outcome, asked: string): Promise<Agreement> {
    if (isAccepted(outcome)) return this.finish(outcome, asked);
    if (await this.turnsOutModern(outcome)) return { revision: MODERN_REVISION };
    const offered = offeredVersions(outcome.reply);
    const common = this.acceptableRevisions.filter((each) => offered.includes(each));
    if (offered.length > 0 && common.length === 0) return { failure: this.mismatch(offered) };
    const untried = common.find((each) => !isModern(each) && !this.askedRevisions.has(each));
    if (untried) return this.initialize(untried);
    if (this.probeMayHaveCaused(outcome))
      return this.connectOver('stdio', FAILED_AFTER_PROBE, () => this.initialize(asked));
    const accepted =
      offered.length === 0 && isRefusal(outcome) ? await this.retryWithFewerCapabilities(asked) : undefined;
    return accepted ? this.finish(accepted, asked) : { failure: failureOf('initialize', outcome) };
  }

  /**
   * Probes again. The server may have been still starting at the first probe, or upgraded since the last connection.
   */
  private async turnsOutModern(refused: Outcome): Promise<boolean> {
    const { name } = this.connection.transport;
    const offersModern = !this.context.target.protocol && offeredVersions(refused.reply).includes(MODERN_REVISION);
    if (name === 'sse' || !(offersModern || (this.mayBeModern && isRefusal(refused)))) return false;
    this.mayBeModern = false;
    const outcome = await this.askVersions(offersModern ? undefined : PROBE_TIMEOUT_MS);
    return isAccepted(outcome) && offeredVersions(outcome.reply).includes(MODERN_REVISION);
  }

  private probeMayHaveCaused({ failure }: Outcome): boolean {
    if (!this.probe || this.connection.transport.name !== 'stdio') return false;
    if (failure?.kind !== 'timeout') return !failure || failure.kind === 'exited';
    // If the server always hangs, a restart doubles the wait. So restart only if there is evidence that it read the
    // probe.
    return (
      this.probe === 'answered' || this.context.attempt().output.some(({ text }) => text.includes('server/discover'))
    );
  }

  /** Some servers refuse capabilities that they do not know. Capabilities that the user wrote are never changed. */
  private async retryWithFewerCapabilities(revision: string): Promise<Outcome | undefined> {
    const { settings, recorder } = this.context;
    if (settings.capabilities !== undefined) return undefined;
    const full = declaredCapabilities(settings, revision);
    const plainer = revision >= LATEST_LEGACY_REVISION ? REDUCED_CAPABILITIES : fullCapabilities(revision);
    const reducedCapabilities = plainer === full ? ['{}'] : [plainer, '{}'];
    // Over HTTP, first repeat the same request, so that a temporary failure is not blamed on the capabilities.
    for (const capabilities of this.connection.transport.name === 'stdio'
      ? reducedCapabilities
      : [full, ...reducedCapabilities]) {
      if (capabilities === reducedCapabilities[0]) recorder.record(note(RETRYING_FEWER_CAPABILITIES));
      let outcome = await this.sendInitialize(revision, capabilities).done;
      if (outcome.failure?.kind === 'exited' && !('kind' in (await this.open('stdio', EXITED_AT_REFUSAL))))
        outcome = await this.sendInitialize(revision, capabilities).done;
      if (isAccepted(outcome)) return outcome;
      if (!isRefusal(outcome)) break;
    }
    return undefined;
  }

  private async finish({ reply }: Outcome, asked: string): Promise<Agreement> {
    const revision = asString(asObject(reply?.result).protocolVersion) ?? asked;
    if (isModern(revision) || !this.acceptableRevisions.includes(revision))
      return { failure: this.mismatch([revision]) };
    const { delivered } = this.connection.notify('notifications/initialized');
    // Wait for delivery, because over HTTP a later request could arrive before the notification.
    if (delivered) await this.connection.holds.withTimeout(delivered, this.connection.timeoutMs);
    return { revision };
  }

  private mismatch(theirs: string[]): Failure {
    const ours = this.acceptableRevisions.filter((revision) => revision !== DRAFT_REVISION);
    return noCommonRevision(theirs, ours, this.context.target.protocol !== undefined);
  }
}
