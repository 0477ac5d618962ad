import { randomBytes } from 'node:crypto';
import type { Browser } from '@mcp-inspect/client';
import { defer } from '@mcp-inspect/client';
import type { Translatable } from '@mcp-inspect/i18n';
import { tokensMatch } from '../loopback/guard.ts';

export const CALLBACK_PATH = '/oauth/callback';

const pending = new Set<BrowserRedirect>();

/** Tracks one sign-in as the browser goes to the authorization server and then returns to our callback URL. */
export class BrowserRedirect implements Browser {
  /** The secret in the sign-in link. The link needs no other authentication. */
  readonly ticket = randomBytes(24).toString('base64url');
  readonly begun = defer<void>();
  readonly destination = defer<URL>();
  /** Resolves with what went wrong, if anything. */
  readonly ended = defer<Translatable | undefined>();
  redirectUrl = '';
  private readonly returned = defer<URLSearchParams>();
  private state?: string | null;

  constructor() {
    pending.add(this);
  }

  static withTicket(ticket: string): BrowserRedirect | undefined {
    return [...pending].find((redirect) => tokensMatch(ticket, redirect.ticket));
  }

  /** Gives a callback's query to the redirect with the same `state`. Works only once. */
  static takeCallback(query: URLSearchParams): BrowserRedirect | undefined {
    const redirect = [...pending].find((each) => each.state && tokensMatch(query.get('state') ?? '', each.state));
    if (!redirect) return undefined;
    pending.delete(redirect);
    redirect.returned.resolve(query);
    return redirect;
  }

  /** `origin` is the origin that the browser sees. Behind a tunnel it differs from the listening address. */
  begin(origin: string): void {
    this.redirectUrl ||= origin + CALLBACK_PATH;
    this.begun.resolve();
  }

  visit(url: URL): Promise<URLSearchParams | undefined> {
    this.state = url.searchParams.get('state');
    this.destination.resolve(url);
    return Promise.race([this.returned.promise, this.ended.promise.then(() => undefined)]);
  }

  finish(problem?: Translatable): void {
    pending.delete(this);
    this.ended.resolve(problem);
  }
}
