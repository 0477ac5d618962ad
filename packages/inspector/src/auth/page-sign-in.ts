import {
  aborted,
  type Browser,
  SIGN_IN_CANCELLED,
  SignInError,
  type SignInHost,
  type SignInPrompt,
} from '@mcp-inspect/client';
import type { UrlTarget } from '@mcp-inspect/protocol';
import type { SignInState } from '../contract.ts';
import type { Changed } from '../sessions/hosted-session.ts';
import { GrantFile } from '../state/grants.ts';
import type { StateFolder } from '../state/state-folder.ts';
import { BrowserRedirect } from './browser-redirect.ts';

/** Signs in from the page. No OAuth client is registered and no tab is opened until the user follows the link. */
export class PageSignIn implements SignInHost {
  onAsk?: () => void;
  private current?: { prompt: SignInPrompt; redirect: BrowserRedirect };

  constructor(
    private readonly stateFolder: StateFolder,
    private readonly changed: Changed,
  ) {}

  store = (target: UrlTarget) => new GrantFile(this.stateFolder, target);

  async ask(prompt: SignInPrompt, signal: AbortSignal): Promise<Browser> {
    const redirect = new BrowserRedirect();
    this.show({ prompt, redirect });
    this.onAsk?.();
    void redirect.ended.promise.then(() => this.show(undefined));
    await Promise.race([redirect.begun.promise, redirect.ended.promise, aborted(signal)]);
    this.changed('now');
    if (redirect.redirectUrl && !signal.aborted) return redirect;
    redirect.finish();
    throw new SignInError(SIGN_IN_CANCELLED);
  }

  cancel(): void {
    this.current?.redirect.finish(SIGN_IN_CANCELLED);
  }

  state(): SignInState | undefined {
    if (!this.current) return undefined;
    const { prompt, redirect } = this.current;
    return { ...prompt, ticket: redirect.ticket, redirectUrl: redirect.redirectUrl || undefined };
  }

  private show(current: PageSignIn['current']): void {
    this.current = current;
    this.changed('now');
  }
}
