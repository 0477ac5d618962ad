import { randomBytes } from 'node:crypto';
import type { Browser } from '@mcp-inspect/client/auth/sign-in-host';
import { defer } from '@mcp-inspect/client/waiting';
import type { Translatable } from '@mcp-inspect/i18n/translatable';
import { tokensMatch } from '../loopback/guard.ts';

export const CALLBACK_PATH = '/oauth/callback';

const underWay = new Set<BrowserTrip>();

/** A browser's way to an authorization server and back to our port. */
export class BrowserTrip implements Browser {
  /** Lets a link in the page begin the trip, with no other proof. */
  readonly ticket = randomBytes(24).toString('base64url');
  readonly begun = defer<void>();
  readonly destination = defer<URL>();
  /** Resolves with what went wrong, if anything. */
  readonly ended = defer<Translatable | undefined>();
  redirectUrl = '';
  private readonly returned = defer<URLSearchParams>();
  private state?: string | null;

  constructor() {
    underWay.add(this);
  }

  static withTicket(ticket: string): BrowserTrip | undefined {
    return [...underWay].find((trip) => tokensMatch(ticket, trip.ticket));
  }

  /** Hands a callback's query to the trip whose `state` it bears, once. */
  static takeCallback(query: URLSearchParams): BrowserTrip | undefined {
    const trip = [...underWay].find((each) => each.state && tokensMatch(query.get('state') ?? '', each.state));
    if (!trip) return undefined;
    underWay.delete(trip);
    trip.returned.resolve(query);
    return trip;
  }

  /** `origin` is ours as the browser knows it, which behind a tunnel is not the one that we listen on. */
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
    underWay.delete(this);
    this.ended.resolve(problem);
  }
}
