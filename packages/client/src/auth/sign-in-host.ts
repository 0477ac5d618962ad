// What OAuth needs from the program around the client: a place for tokens, and a person with a browser.
import { msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import type { UrlTarget } from '@mcp-inspect/protocol';
import type { StoredOAuthClientInformation, StoredOAuthTokens } from '@modelcontextprotocol/client';

/** What one issuer has given us for one server. */
export interface Grant {
  issuer: string;
  /** For a pre-registered client this holds only the ID, so that its secret is never stored. */
  client: StoredOAuthClientInformation;
  tokens: StoredOAuthTokens;
  /** Shows which client secret or key got the token. */
  credentialDigest?: string;
  requestedScope?: string;
  expiresAt?: string;
}

export interface GrantStore {
  /** Returns one grant for each issuer, the latest first. Another process may have changed them since the last read. */
  read(): Grant[];
  save(grant: Grant): void;
  /** Runs `work` under a lock shared with other processes, because a refresh token may work only once. */
  locked<Value>(work: () => Promise<Value>): Promise<Value>;
  /** Why grants cannot be saved to disk. If this is set, they are kept in memory only. */
  readonly problem?: Translatable | string;
}

export interface SignInPrompt {
  issuer: string;
  scope?: string;
  /** True if we have a token, but the server needs a scope that it lacks. */
  isStepUp: boolean;
}

export interface Browser {
  redirectUrl: string;
  /** Resolves with the query that the browser comes back with, or with nothing if the person gives up. */
  visit(url: URL): Promise<URLSearchParams | undefined>;
  /** Always called at the end, with what went wrong if anything did. */
  finish(problem?: Translatable): void;
}

export interface SignInHost {
  store(target: UrlTarget): GrantStore;
  /** Resolves once a person is ready to sign in; rejects with a SignInError if none will be. */
  ask(prompt: SignInPrompt, signal: AbortSignal, target: UrlTarget): Promise<Browser>;
}

/** A failed sign-in: what happened, and what the user can do about it. */
export class SignInError extends UserError {
  constructor(
    text: Translatable,
    readonly advice?: Translatable,
  ) {
    super(text);
  }
}

export const SIGN_IN_CANCELLED = msg('auth.cancelled', 'The sign-in was cancelled.');

/** The address that a token is for, and is stored under. */
export function resourceOf({ url }: Pick<UrlTarget, 'url'>): string {
  const { origin, pathname } = new URL(url);
  return pathname === '/' ? origin : origin + pathname;
}
