import { msg } from '@mcp-inspect/i18n/translatable';
import { createFailure } from '@mcp-inspect/protocol/failure';
import { headerValue } from '@mcp-inspect/protocol/headers';
import type { UrlTarget } from '@mcp-inspect/protocol/target';
import { worded } from '@mcp-inspect/trace/events';
import type { Recorder } from '@mcp-inspect/trace/recorder';
import type { HttpClient } from '../http/http-client.ts';
import { HttpFailure } from '../http/http-failure.ts';
import type { TransportContext } from '../open-transport.ts';
import { bearerChallenge, type Refusal, type Renewal } from './refusal.ts';
import type { GrantStore, SignInHost } from './sign-in-host.ts';
import { factsOf } from './token-facts.ts';

const MAX_RENEWALS = 3;

/** A connection's token. It runs one flow at a time, which every refused request then waits for. */
export class Authorizer {
  private readonly recorder: Recorder;
  private readonly store: GrantStore;
  private readonly hasOwnCredentials: boolean;
  private readonly waiting = new Set<AbortSignal>();
  private running?: { done: Promise<Renewal>; stop: AbortController };
  private announced?: string;

  constructor(
    private readonly target: UrlTarget,
    { recorder, conversation }: TransportContext,
    private readonly host: SignInHost,
  ) {
    this.recorder = recorder;
    // A token that the last connection had may be gone by now, which is news too.
    if (conversation.auth.token) this.announced = '';
    const { username, password } = new URL(target.url);
    this.hasOwnCredentials =
      Boolean(username || password) || headerValue(target.headers, 'authorization') !== undefined;
    this.store = host.store(target);
  }

  token(): string | undefined {
    const [grant] = this.hasOwnCredentials ? [] : this.store.read();
    const token = grant?.tokens.access_token;
    if (token === this.announced || this.running) return token;
    this.announced = token;
    const text = grant
      ? msg('auth.stored', 'Using the stored token from {issuer}', { issuer: grant.issuer })
      : msg('auth.signed-out', 'Signed out');
    const step = grant ? 'stored' : 'signed-out';
    this.recorder.record({ type: 'auth', step, ...worded(text), token: grant && factsOf(grant) });
    return token;
  }

  mayMend({ response, wanted }: Refusal): boolean {
    const challenge = bearerChallenge(response.headers);
    if (this.hasOwnCredentials || challenge === '') return false;
    if (response.status === 403) return wanted !== undefined && /\binsufficient_scope\b/.test(challenge ?? '');
    const needsNobody = this.target.oauth?.clientCredentials || this.store.read()[0]?.tokens.refresh_token;
    return wanted !== undefined || Boolean(needsNobody);
  }

  /** Resolves when there is a token worth trying; else throws an HttpFailure. */
  async renew(refusal: Refusal, http: HttpClient): Promise<Renewal> {
    const { wanted, tried, response } = refusal;
    if (tried.length === MAX_RENEWALS) {
      const { status, seq } = response;
      const text = msg(
        'auth.too-many-tokens',
        'The server still answers {status} after {count, plural, one {# new token} other {# new tokens}}.',
        { status, count: MAX_RENEWALS },
      );
      this.recorder.record({ type: 'auth', step: 'failed', ...worded(text), request: seq });
      throw new HttpFailure(createFailure('auth', text, { status }));
    }
    // A flow that nobody waits for is on its way out.
    while (this.running?.stop.signal.aborted) await this.running.done.catch(() => {});
    wanted?.throwIfAborted();
    const leave = () => this.leave(wanted as AbortSignal);
    if (wanted) this.waiting.add(wanted);
    wanted?.addEventListener('abort', leave);
    try {
      if (!this.running) {
        const stop = new AbortController();
        this.running = { stop, done: this.run(refusal, http, stop.signal) };
      }
      return await this.running.done;
    } finally {
      wanted?.removeEventListener('abort', leave);
      if (wanted) this.waiting.delete(wanted);
    }
  }

  private leave(wanted: AbortSignal): void {
    this.waiting.delete(wanted);
    if (this.waiting.size === 0) this.running?.stop.abort();
  }

  private async run(refusal: Refusal, http: HttpClient, signal: AbortSignal): Promise<Renewal> {
    const { target, recorder, store, host } = this;
    try {
      const { Flow } = await import('./flow.ts');
      const isAwaited = () => this.waiting.size > 0;
      const renewal = await new Flow({ target, recorder, store, host, http, signal, isAwaited }, refusal).run();
      if (renewal !== 'found') this.announced = store.read()[0]?.tokens.access_token;
      return renewal;
    } finally {
      this.running = undefined;
    }
  }
}
