import { msg } from '@mcp-inspect/i18n';
import type { UrlTarget } from '@mcp-inspect/protocol';
import { createFailure, headerValue } from '@mcp-inspect/protocol';
import type { Recorder } from '@mcp-inspect/trace';
import { textFields } from '@mcp-inspect/trace';
import type { HttpClient } from '../http/http-client.ts';
import { HttpFailure } from '../http/http-failure.ts';
import type { TransportContext } from '../open-transport.ts';
import { usableGrant } from './own-grant.ts';
import { bearerChallenge, type Refusal, type Renewal } from './refusal.ts';
import type { GrantStore, SignInHost } from './sign-in-host.ts';
import { tokenFacts } from './token-facts.ts';

const MAX_RENEWALS = 3;

/** Provides a connection's token. Only one OAuth flow runs at a time, and every refused request waits for that flow. */
export class Authorizer {
  private readonly recorder: Recorder;
  private readonly store: GrantStore;
  private readonly hasOwnCredentials: boolean;
  private readonly waitingCallers = new Set<AbortSignal>();
  private running?: { done: Promise<Renewal>; stop: AbortController };
  private recordedToken?: string;

  constructor(
    private readonly target: UrlTarget,
    { recorder, conversation }: TransportContext,
    private readonly host: SignInHost,
  ) {
    this.recorder = recorder;
    // If the last connection's token is gone by now, `token()` must record the sign-out.
    if (conversation.auth.token) this.recordedToken = '';
    const { username, password } = new URL(target.url);
    this.hasOwnCredentials =
      Boolean(username || password) || headerValue(target.headers, 'authorization') !== undefined;
    this.store = host.store(target);
  }

  token(): string | undefined {
    const grant = this.hasOwnCredentials ? undefined : usableGrant(this.store, this.target.oauth);
    const token = grant?.tokens.access_token;
    if (token === this.recordedToken || this.running) return token;
    this.recordedToken = token;
    const text = grant
      ? msg('auth.stored', 'Using the stored token from {issuer}', { issuer: grant.issuer })
      : msg('auth.signed-out', 'Signed out');
    const step = grant ? 'stored' : 'signed-out';
    this.recorder.record({ type: 'auth', step, ...textFields(text), token: grant && tokenFacts(grant) });
    return token;
  }

  canRenew({ response, callerSignal }: Refusal): boolean {
    const challenge = bearerChallenge(response.headers);
    if (this.hasOwnCredentials || challenge === '') return false;
    if (response.status === 403) return callerSignal !== undefined && /\binsufficient_scope\b/.test(challenge ?? '');
    const canRenewWithoutUser = this.target.oauth?.clientCredentials || this.store.read()[0]?.tokens.refresh_token;
    return callerSignal !== undefined || Boolean(canRenewWithoutUser);
  }

  /** Resolves when there is a new token to try; else throws an HttpFailure. */
  async renew(refusal: Refusal, http: HttpClient): Promise<Renewal> {
    const { callerSignal, tried, response } = refusal;
    if (tried.length === MAX_RENEWALS) {
      const { status, seq } = response;
      const text = msg(
        'auth.too-many-tokens',
        'The server still answers {status} after {count, plural, one {# new token} other {# new tokens}}.',
        { status, count: MAX_RENEWALS },
      );
      this.recorder.record({ type: 'auth', step: 'failed', ...textFields(text), request: seq });
      throw new HttpFailure(createFailure('auth', text, { status }));
    }
    // Let a cancelled flow finish before starting another.
    while (this.running?.stop.signal.aborted) await this.running.done.catch(() => {});
    callerSignal?.throwIfAborted();
    const onAbort = () => this.stopWaiting(callerSignal as AbortSignal);
    if (callerSignal) this.waitingCallers.add(callerSignal);
    callerSignal?.addEventListener('abort', onAbort);
    try {
      if (!this.running) {
        const stop = new AbortController();
        this.running = { stop, done: this.run(refusal, http, stop.signal) };
      }
      return await this.running.done;
    } finally {
      callerSignal?.removeEventListener('abort', onAbort);
      if (callerSignal) this.waitingCallers.delete(callerSignal);
    }
  }

  private stopWaiting(callerSignal: AbortSignal): void {
    this.waitingCallers.delete(callerSignal);
    if (this.waitingCallers.size === 0) this.running?.stop.abort();
  }

  private async run(refusal: Refusal, http: HttpClient, signal: AbortSignal): Promise<Renewal> {
    const { target, recorder, store, host } = this;
    try {
      const { Flow } = await import('./flow.ts');
      const hasWaitingCaller = () => this.waitingCallers.size > 0;
      const renewal = await new Flow({ target, recorder, store, host, http, signal, hasWaitingCaller }, refusal).run();
      if (renewal !== 'found') this.recordedToken = store.read()[0]?.tokens.access_token;
      return renewal;
    } finally {
      this.running = undefined;
    }
  }
}
