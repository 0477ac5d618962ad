import type { AuthFields } from '@mcp-inspect/trace/events';
import { validateAuthorizationResponseIssuer } from '@modelcontextprotocol/client';
import { aborted } from '../waiting.ts';
import { describeOAuthError } from './explain.ts';
import type { Provider } from './provider.ts';
import { type Browser, SignInError } from './sign-in-host.ts';

interface BrowserLeg {
  browser: Browser;
  /** It has made the authorization URL. */
  provider: Provider;
  signal: AbortSignal;
  record(step: AuthFields['step'], text: string, unmaskedUrl: string): void;
}

/** Sends the browser to the authorization server, and resolves with the code once its return has been checked. */
export async function fetchCode({ browser, provider, signal, record }: BrowserLeg) {
  const url = provider.authorizationUrl as URL;
  record('authorize', `Sent the browser to ${url.origin}${url.pathname}`, url.href);
  const query = await Promise.race([browser.visit(url), aborted(signal)]);
  if (!query) throw new SignInError('The sign-in was cancelled.');

  const field = (name: string) => query.get(name) ?? undefined;
  const [code, iss] = [field('code'), field('iss')];
  if (field('state') !== provider.expectedState) throw new SignInError('The browser came back with the wrong state.');
  const metadata = provider.discoveryState().authorizationServerMetadata;
  const issParameterSupported = metadata?.authorization_response_iss_parameter_supported === true;
  // First, since nothing that another issuer says may be shown.
  validateAuthorizationResponseIssuer({ iss, expectedIssuer: metadata?.issuer, issParameterSupported });
  record('callback', `The browser came back with ${code ? 'a code' : 'no code'}`, `${browser.redirectUrl}?${query}`);
  if (code) return { authorizationCode: code, iss };
  throw describeOAuthError(
    field('error') ?? 'with no code',
    field('error_description'),
    'The authorization server answered',
  );
}
