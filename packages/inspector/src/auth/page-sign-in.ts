import {
  type Browser,
  SIGN_IN_CANCELLED,
  SignInError,
  type SignInHost,
  type SignInPrompt,
} from '@mcp-inspect/client/auth/sign-in-host';
import { aborted } from '@mcp-inspect/client/waiting';
import type { UrlTarget } from '@mcp-inspect/protocol/target';
import type { SignInState } from '../contract.ts';
import type { Changed } from '../sessions/hosted-session.ts';
import { GrantFile } from '../state/grants.ts';
import type { StateFolder } from '../state/state-folder.ts';
import { BrowserTrip } from './browser-trip.ts';

/** Signing in from the page: nothing is registered or opened until the user follows the link. */
export class PageSignIn implements SignInHost {
  private current?: { prompt: SignInPrompt; trip: BrowserTrip };

  constructor(
    private readonly stateFolder: StateFolder,
    private readonly changed: Changed,
  ) {}

  store = (target: UrlTarget) => new GrantFile(this.stateFolder, target);

  async ask(prompt: SignInPrompt, signal: AbortSignal): Promise<Browser> {
    const trip = new BrowserTrip();
    this.show({ prompt, trip });
    void trip.ended.promise.then(() => this.show(undefined));
    await Promise.race([trip.begun.promise, trip.ended.promise, aborted(signal)]);
    this.changed('now');
    if (trip.redirectUrl && !signal.aborted) return trip;
    trip.finish();
    throw new SignInError(SIGN_IN_CANCELLED);
  }

  cancel(): void {
    this.current?.trip.finish(SIGN_IN_CANCELLED);
  }

  state(): SignInState | undefined {
    if (!this.current) return undefined;
    const { prompt, trip } = this.current;
    return { ...prompt, ticket: trip.ticket, redirectUrl: trip.redirectUrl || undefined };
  }

  private show(current: PageSignIn['current']): void {
    this.current = current;
    this.changed('now');
  }
}
