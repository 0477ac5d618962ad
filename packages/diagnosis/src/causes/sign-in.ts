import { msg } from '@mcp-inspect/i18n';
import { headerValue } from '@mcp-inspect/protocol';
import { describeResponse, type HttpCause, type HttpContext, header } from './http.ts';

const sentCredentials = ({ exchange }: HttpContext) => headerValue(exchange.request.headers, 'authorization');

export const isBasicChallenge = (challenge: string): boolean =>
  /^Basic\b/i.test(challenge) && !/\bBearer\b/i.test(challenge);

export const BASIC_FIX = msg(
  'diagnosis.auth.basic-fix',
  'Put them in the address, as in `https://USER:PASSWORD@host/mcp`, or pass `-H "Authorization: Basic …"`.',
);

/** Why a request got 401 or 403. */
export const SIGN_IN_CAUSES: HttpCause[] = [
  {
    when: ({ attempt: { http } }) => http.refresh?.response?.status === 500,
    cause: ({ attempt: { http } }) =>
      msg(
        'diagnosis.auth.refresh-failed',
        'The token could not be refreshed: the authorization server answered 500 at `{url}`.',
        {
          url: http.refresh?.request.url ?? '',
        },
      ),
    fix: msg(
      'diagnosis.auth.refresh-failed-fix',
      "Sign in again. If that fails too, read the authorization server's log.",
    ),
  },
  {
    when: (found) => isBasicChallenge(header(found, 'www-authenticate')) && !sentCredentials(found),
    cause: ({ url }) =>
      msg(
        'diagnosis.auth.basic',
        '`{url}` wants a user name and a password (Basic). That is probably a gateway in front of the server.',
        { url },
      ),
    fix: BASIC_FIX,
  },
  {
    when: (found) =>
      found.exchange.redirect &&
      !sentCredentials(found) &&
      headerValue(found.exchange.redirect.request.headers, 'authorization'),
    cause: ({ exchange, url }) =>
      msg(
        'diagnosis.auth.redirected',
        '`{from}` redirected to another origin, `{url}`, so your credentials were not sent on.',
        {
          from: exchange.redirect?.request.url ?? '',
          url,
        },
      ),
    fix: msg('diagnosis.auth.redirected-fix', 'If you trust that address, connect to it directly.'),
  },
  {
    when: (found) => found.status === 403 && !header(found, 'www-authenticate') && !sentCredentials(found),
    cause: describeResponse,
    fix: msg(
      'diagnosis.auth.forbidden-fix',
      'It does not ask for a token, so a firewall or a list of allowed addresses may be the reason. If it does need a key, pass `--bearer TOKEN` or `-H "Name: value"`.',
    ),
  },
];
