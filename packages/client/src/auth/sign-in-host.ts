// What OAuth needs from the program around the client: a place for tokens, and a person with a browser.
import type { UrlTarget } from '@mcp-inspect/protocol/target';
import type { StoredOAuthClientInformation, StoredOAuthTokens } from '@modelcontextprotocol/client';

/** What one issuer has given us for one server. */
export interface Grant {
  issuer: string;
  /** Of a pre-registered client, only the ID. */
  client: StoredOAuthClientInformation;
  tokens: StoredOAuthTokens;
  requestedScope?: string;
  expiresAt?: string;
}

export interface GrantStore {
  /** One for each issuer, the latest first. Another process may have changed them since the last read. */
  read(): Grant[];
  save(grant: Grant): void;
  /** Keeps other processes out, as a refresh token may be good for one use only. */
  locked<Value>(work: () => Promise<Value>): Promise<Value>;
  /** Why grants are kept in memory only. */
  readonly problem?: string;
}

export interface SignInPrompt {
  issuer: string;
  scope?: string;
  /** The token that we have lacks a scope. */
  isStepUp: boolean;
}

export interface Browser {
  redirectUrl: string;
  /** Resolves with the query that the browser comes back with, or with nothing if the person gives up. */
  visit(url: URL): Promise<URLSearchParams | undefined>;
  /** Always called at the end, with what went wrong if anything did. */
  finish(problem?: string): void;
}

export interface SignInHost {
  store(target: UrlTarget): GrantStore;
  /** Resolves once a person is ready to sign in; rejects with a SignInError if none will be. */
  ask(prompt: SignInPrompt, signal: AbortSignal, target: UrlTarget): Promise<Browser>;
}

/** A failure to sign in that already has words for the user. */
export class SignInError extends Error {
  constructor(
    message: string,
    readonly advice?: string,
  ) {
    super(message);
  }
}

/** The address that a token is for, and is stored under. */
export function resourceOf({ url }: Pick<UrlTarget, 'url'>): string {
  const { origin, pathname } = new URL(url);
  return pathname === '/' ? origin : origin + pathname;
}
