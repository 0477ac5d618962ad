import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject } from '@mcp-inspect/json';
import type { UrlTarget } from '@mcp-inspect/protocol';
import { createFailure, failureText } from '@mcp-inspect/protocol';
import type { Recorder } from '@mcp-inspect/trace';
import { type AuthFields, note, textFields } from '@mcp-inspect/trace';
import { auth, type OAuthDiscoveryState } from '@modelcontextprotocol/client';
import type { HttpClient } from '../http/http-client.ts';
import { HttpFailure } from '../http/http-failure.ts';
import { fetchCode } from './authorization-code.ts';
import { assertRetryCanHelp, type Challenge, chooseScope, describeChallenge, readChallenge } from './challenge.ts';
import { assertBrowserFlow, discover, issuerOf } from './discovery.ts';
import { withEncodedBasicRetry } from './encoded-basic.ts';
import { assertIssuerIsUp, explain, type RequestedAccess } from './explain.ts';
import { credentialDigest, usableGrant } from './own-grant.ts';
import { Provider } from './provider.ts';
import { RecordedFetch } from './recorded-fetch.ts';
import type { Refusal, Renewal } from './refusal.ts';
import { type Browser, type Grant, type GrantStore, resourceOf, SignInError, type SignInHost } from './sign-in-host.ts';
import { expiryOf, tokenFacts } from './token-facts.ts';

interface FlowContext {
  target: UrlTarget & { protocol?: string; timeoutMs?: number };
  recorder: Recorder;
  http: HttpClient;
  store: GrantStore;
  host: SignInHost;
  /** Stops waiting for the user. It aborts no request, because an interrupted refresh could lose the refresh token. */
  signal: AbortSignal;
  hasWaitingCaller(): boolean;
}

/**
 * A placeholder for refreshes, which never send a redirect URI. Without one, the SDK treats the provider as
 * non-interactive.
 */
const UNUSED_REDIRECT = 'http://localhost/';

const NEEDED_ENCODING = msg(
  'auth.basic-needs-encoding',
  "The authorization server accepted the client's ID and secret only when they were URL-encoded. Hosts on the TypeScript SDK do not encode them, so give such a host a secret without + or %.",
);

/**
 * Gets a token after one challenge. It uses a refresh token or client credentials if it can, else the user's browser.
 */
export class Flow {
  private readonly fetcher: RecordedFetch;
  private readonly challenge: Challenge;
  private discovery!: OAuthDiscoveryState;
  private scope?: string;
  private browser?: Browser;

  constructor(
    private readonly context: FlowContext,
    private readonly refusal: Refusal,
  ) {
    this.fetcher = new RecordedFetch(context.target, context.http, context.recorder);
    this.challenge = readChallenge(refusal.response);
  }

  async run(): Promise<Renewal> {
    if (this.hasNewerToken()) return 'found';
    const { seq, status } = this.refusal.response;
    this.record('challenge', describeChallenge(this.challenge, this.refusal), { request: seq });
    try {
      const renewal = await this.renew();
      this.browser?.finish();
      return renewal;
    } catch (error) {
      const explained = explain(error, this.fetcher.requests.at(-1), this.requestedAccess());
      const text = this.fetcher.scrubMessage(explained.text);
      const advice = explained.advice && this.fetcher.scrubMessage(explained.advice);
      const failure = createFailure('auth', text, { status, advice });
      this.record('failed', text, { advice: failure.advice, adviceCoded: failure.adviceCoded });
      this.browser?.finish(failureText(failure));
      throw new HttpFailure(failure);
    }
  }

  private async renew(): Promise<Renewal> {
    const { target, store } = this.context;
    const { clientId, clientCredentials, scope } = target.oauth ?? {};
    const [latest] = store.read();
    if (latest && this.refusal.tried.includes('granted'))
      assertRetryCanHelp(this.challenge, latest, resourceOf(target));
    this.discovery = await discover(target, this.challenge.resourceMetadataUrl, this.fetcher);
    this.noteIssuerSpelling();
    const earlier = this.earlierGrant();
    if (clientId && latest && !earlier) {
      throw new SignInError(
        msg(
          'auth.issuer-changed',
          'The server now names the issuer {issuer}, but the client {clientId} belongs to {previous}.',
          { issuer: issuerOf(this.discovery), clientId, previous: latest.issuer },
        ),
        msg(
          'auth.issuer-changed.advice',
          'Its credentials are not sent to another issuer. If the change is right, sign out first.',
        ),
      );
    }
    this.scope =
      chooseScope(this.challenge, scope, earlier) ?? this.discovery.resourceMetadata?.scopes_supported?.join(' ');
    if (clientCredentials) return store.locked(() => this.useClientCredentials());
    const mayRefresh =
      earlier?.tokens.refresh_token && !this.challenge.isStepUp && !this.refusal.tried.includes('refreshed');
    return (mayRefresh && (await store.locked(() => this.refresh()))) || this.signIn();
  }

  private noteIssuerSpelling(): void {
    const named = this.discovery.resourceMetadata?.authorization_servers?.[0];
    const issuer = issuerOf(this.discovery);
    if (named === undefined || named === issuer) return;
    const text = msg(
      'auth.issuer-spelling',
      'The resource metadata names the issuer `{named}`, which calls itself `{issuer}`.',
      { named, issuer },
    );
    this.context.recorder.record(note(text));
  }

  private async useClientCredentials(): Promise<Renewal> {
    const provider = this.provider(undefined);
    await this.auth(provider);
    this.saveGrant(provider, msg('auth.got-client-token', 'Got a token with client credentials'));
    return 'granted';
  }

  private async refresh(): Promise<Renewal | undefined> {
    if (this.hasNewerToken()) return 'found';
    const earlier = this.earlierGrant();
    if (!earlier) return undefined;
    const provider = Object.assign(this.provider(UNUSED_REDIRECT), {
      client: earlier.client,
      currentTokens: earlier.tokens,
    });
    // The trace records why a refresh was refused. The caller then falls back to signing in.
    await this.auth(provider).catch(() => {});
    if (!provider.issued) {
      assertIssuerIsUp(this.fetcher.requests.findLast(({ purpose }) => purpose === 'token'));
      return undefined;
    }
    provider.issued.scope ??= earlier.tokens.scope;
    this.scope = earlier.requestedScope;
    this.saveGrant(provider, msg('auth.refreshed', 'Refreshed the token'));
    return 'refreshed';
  }

  private async signIn(): Promise<Renewal> {
    const { target, host, store, signal, hasWaitingCaller } = this.context;
    if (!hasWaitingCaller()) {
      throw new SignInError(
        msg('auth.refresh-failed', 'The token could not be refreshed. The next request will ask you to sign in.'),
      );
    }
    assertBrowserFlow(target, this.discovery);
    const issuer = issuerOf(this.discovery);
    this.record('prompt', msg('auth.waiting', 'Waiting for you to sign in at {issuer}', { issuer }));
    this.browser = await host.ask({ issuer, scope: this.scope, isStepUp: this.challenge.isStepUp }, signal, target);

    const provider = this.provider(this.browser.redirectUrl);
    // A server in development forgets its clients at a restart, and then never sends the browser back. So an old
    // registration is reused only if its token still works.
    const known = this.challenge.isStepUp ? this.earlierGrant()?.client : undefined;
    if (asArray(asObject(known).redirect_uris).includes(this.browser.redirectUrl)) provider.client = known;
    await this.auth(provider, { forceReauthorization: true });
    const record = (step: AuthFields['step'], text: Translatable, url: string) =>
      this.record(step, text, { url: this.fetcher.mask(url) });
    await this.auth(
      provider,
      await fetchCode({ browser: this.browser, provider, requestedAccess: this.requestedAccess(), signal, record }),
    );
    await store.locked(async () =>
      this.saveGrant(provider, msg('auth.signed-in', 'Signed in at {issuer}', { issuer })),
    );
    return 'granted';
  }

  private saveGrant(provider: Provider, text: Translatable): void {
    const { store, recorder, target } = this.context;
    const tokens = provider.issued as Grant['tokens'];
    const grant: Grant = {
      issuer: issuerOf(this.discovery),
      client: provider.client ?? { client_id: target.oauth?.clientId ?? '' },
      tokens,
      credentialDigest: credentialDigest(target.oauth ?? {}, tokens.access_token),
      requestedScope: this.scope,
      expiresAt: expiryOf(tokens),
    };
    store.save(grant);
    this.record('token', text, { token: tokenFacts(grant) });
    if (store.problem) {
      recorder.record(
        note(
          msg('auth.token-not-saved', 'The token lasts for this connection only. {problem}', {
            problem: store.problem,
          }),
        ),
      );
    }
  }

  /** Whether a newer token was stored after the refused request was sent. */
  private hasNewerToken(): boolean {
    const token = usableGrant(this.context.store, this.context.target.oauth)?.tokens.access_token;
    return token !== undefined && token !== this.refusal.token;
  }

  private requestedAccess(): RequestedAccess {
    const knownScopes = this.discovery?.authorizationServerMetadata?.scopes_supported;
    const resource = this.discovery?.resourceMetadata?.resource ?? resourceOf(this.context.target);
    return { resource, scope: this.scope, knownScopes };
  }

  private earlierGrant(): Grant | undefined {
    return this.context.store.read().find(({ issuer }) => issuer === issuerOf(this.discovery));
  }

  private provider(redirectUrl: string | undefined): Provider {
    return new Provider(this.context.target.oauth ?? {}, this.discovery, redirectUrl);
  }

  private auth(provider: Provider, options?: Partial<Parameters<typeof auth>[1]>) {
    const onEncoded = () => this.context.recorder.record(note(NEEDED_ENCODING));
    return auth(provider, {
      serverUrl: resourceOf(this.context.target),
      scope: this.scope,
      fetchFn: withEncodedBasicRetry(this.fetcher.fetch, () => provider.clientInformation(), onEncoded),
      ...options,
    });
  }

  private record(step: AuthFields['step'], text: Translatable, details?: Partial<AuthFields>): void {
    this.context.recorder.record({ type: 'auth', step, ...textFields(text), ...details });
  }
}
