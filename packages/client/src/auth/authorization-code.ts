import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { AuthFields } from '@mcp-inspect/trace';
import { validateAuthorizationResponseIssuer } from '@modelcontextprotocol/client';
import { aborted } from '../waiting.ts';
import { adviceForOAuthError, quoteOAuthError, type RequestedAccess } from './explain.ts';
import type { Provider } from './provider.ts';
import { type Browser, SIGN_IN_CANCELLED, SignInError } from './sign-in-host.ts';

interface AuthorizationContext {
  browser: Browser;
  /** `provider.authorizationUrl` must already be set. */
  provider: Provider;
  requestedAccess: RequestedAccess;
  signal: AbortSignal;
  record(step: AuthFields['step'], text: Translatable, unmaskedUrl: string): void;
}

/** Sends the browser to the authorization server, checks the callback, and resolves with the authorization code. */
export async function fetchCode({ browser, provider, requestedAccess, signal, record }: AuthorizationContext) {
  const url = provider.authorizationUrl as URL;
  record(
    'authorize',
    msg('auth.browser-sent', 'Sent the browser to {url}', { url: url.origin + url.pathname }),
    url.href,
  );
  const query = await Promise.race([browser.visit(url), aborted(signal)]);
  if (!query) throw new SignInError(SIGN_IN_CANCELLED);

  const field = (name: string) => query.get(name) ?? undefined;
  const [code, iss] = [field('code'), field('iss')];
  if (field('state') !== provider.expectedState) {
    throw new SignInError(msg('auth.wrong-state', 'The browser came back with the wrong state parameter.'));
  }
  const metadata = provider.discoveryState().authorizationServerMetadata;
  const issParameterSupported = metadata?.authorization_response_iss_parameter_supported === true;
  // Check this first: an error from the wrong issuer must not be shown.
  validateAuthorizationResponseIssuer({ iss, expectedIssuer: metadata?.issuer, issParameterSupported });
  const returned = code
    ? msg('auth.browser-returned', 'The browser came back with a code')
    : msg('auth.browser-returned-no-code', 'The browser came back with no code');
  record('callback', returned, `${browser.redirectUrl}?${query}`);
  if (code) return { authorizationCode: code, iss };
  const [error, description] = [field('error'), field('error_description')];
  const reported = quoteOAuthError(error, description);
  const text = reported
    ? msg('auth.authorization-error', 'The authorization server answered {error}.', { error: reported })
    : msg('auth.no-code', 'The authorization server answered with no code.');
  throw new SignInError(text, adviceForOAuthError(error, requestedAccess));
}
