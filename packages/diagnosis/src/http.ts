import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { type Failure, failureAdvice, failureCause, failureText, headerValue } from '@mcp-inspect/protocol';
import type { Attempt, HttpExchange } from '@mcp-inspect/trace';
import { describeResponse, HTTP_CAUSES, type HttpCause, type HttpContext, header, pathOf } from './causes/http.ts';
import { explainBy } from './causes/known-cause.ts';
import { BUFFERED_STREAM_CAUSES, PROXY_CAUSES } from './causes/proxies.ts';
import { BASIC_FIX, isBasicChallenge, SIGN_IN_CAUSES } from './causes/sign-in.ts';
import { listDetails } from './details.ts';
import type { Cause, Detail, Diagnosis, Evidence } from './diagnosis.ts';
import { addressRemedy } from './remedies.ts';

const NO_ENDPOINT_STATUSES = [404, 405, 410];

const SERVER_FAILED_FIX = msg(
  'diagnosis.http.server-fix',
  'The server, or a proxy in front of it, failed. Its own log may have the reason.',
);
export const RECORD_TRACE_FIX = msg('diagnosis.record-fix', 'To keep every request and response, add `--trace FILE`.');

function contextOf(attempt: Attempt, exchange: HttpExchange): HttpContext {
  const { request, response, method = request.method } = exchange;
  const answer = `${response?.status} ${response?.statusText}`.trim();
  return { attempt, exchange, method, url: request.url, status: response?.status ?? 0, answer };
}

/** The request that caused the failure. The GET of an unsuccessful fallback to SSE is skipped. */
function failedRequest({ failure, attempt }: Evidence): HttpContext | undefined {
  const { exchanges, stream } = attempt.http;
  const posts = exchanges.filter(({ method }) => method);
  const last = posts.at(-1) ?? exchanges.at(-1);
  const status = failure.code === 'SESSION_EXPIRED' ? 404 : failure.status;
  const hasStatus = ({ response }: HttpExchange) => status !== undefined && response?.status === status;
  // A server may close the socket after it answers 500. The next request then fails with a reset, but the 500 is the
  // cause.
  const crashed = failure.code === 'ECONNRESET' && posts.at(-2)?.response?.status === 500 ? posts.at(-2) : undefined;
  const exchange = stream ? last : (crashed ?? posts.findLast(hasStatus) ?? exchanges.findLast(hasStatus) ?? last);
  return exchange && contextOf(attempt, exchange);
}

const isWebPage = (context: HttpContext) => /html/i.test(header(context, 'content-type'));

function responseDetails(context: HttpContext | undefined): Detail[] {
  const { redirect, body = '' } = context?.exchange ?? {};
  return listDetails(
    [msg('diagnosis.detail.redirected', 'Redirected from'), redirect?.request.url],
    [msg('diagnosis.detail.response', 'Response'), context && isWebPage(context) ? undefined : clip(body.trim())],
  );
}

function explainKnown(causes: HttpCause[], context: HttpContext): Diagnosis | undefined {
  const known = explainBy(causes, context, context.exchange.body);
  const step = context.status === 0 ? 'reach' : 'negotiate';
  return (
    known && {
      rule: 'connection-failed',
      step,
      cause: describeResponse(context),
      details: responseDetails(context),
      ...known,
    }
  );
}

/** A known cause of a failed HTTP request, whichever kind of failure it led to. */
export function diagnoseKnownHttp(evidence: Evidence): Diagnosis | undefined {
  const context = failedRequest(evidence);
  return context && explainKnown(HTTP_CAUSES, context);
}

export function diagnoseProxy(evidence: Evidence): Diagnosis | undefined {
  const context = failedRequest(evidence);
  if (!context) return undefined;
  if (evidence.failure.kind !== 'timeout') return explainKnown(PROXY_CAUSES, context);
  const buffered = explainKnown(BUFFERED_STREAM_CAUSES, context);
  return buffered && { ...buffered, details: [] };
}

/**
 * Explains failures on an open connection: every request after the handshake failed, or the server did not recognize
 * the session in some requests.
 */
export function diagnoseFailingRequests(attempt: Attempt): Diagnosis | undefined {
  const failing = attempt.http.unknownSession ?? attempt.http.failing;
  if (!failing) return undefined;
  const context = contextOf(attempt, failing);
  const known = explainKnown(HTTP_CAUSES, context);
  // An error reply with status 400 or 404 is an ordinary answer, and a 401 leads to signing in.
  if (known || context.status < 500) return known;
  const cause = sentences(
    msg('diagnosis.http.after-handshake', 'The handshake worked, but no request after it has.'),
    describeResponse(context),
  );
  return { rule: 'connection-failed', step: 'list', cause, fix: SERVER_FAILED_FIX, details: responseDetails(context) };
}

function credentialsFix({ request }: Attempt, challenge = ''): Translatable {
  if (headerValue(request?.headers ?? [], 'authorization') !== undefined) {
    return msg(
      'diagnosis.auth.rejected-fix',
      'The server did not accept the credentials. Check that they have not expired, are for this server, and have the scope that it asks for.',
    );
  }
  const token = /resource_metadata/i.test(challenge)
    ? msg('diagnosis.auth.sign-in-fix', 'Sign in, or pass a token with `--bearer TOKEN`.')
    : msg('diagnosis.auth.token-fix', 'Pass a token with `--bearer TOKEN`.');
  return sentences(token, msg('diagnosis.auth.header-fix', 'For a key in another header, use `-H "Name: value"`.'));
}

export function diagnoseAuthorization(evidence: Evidence): Diagnosis {
  const { failure, attempt } = evidence;
  const context = failedRequest(evidence);
  const challenge = context && header(context, 'www-authenticate');
  const shownChallenge = challenge || msg('diagnosis.detail.no-challenge', 'none was sent');
  return {
    rule: 'auth-required',
    step: 'authorize',
    cause: failureCause(failure),
    fix: failureAdvice(failure) ?? credentialsFix(attempt, challenge),
    details: [
      ...listDetails([msg('diagnosis.detail.challenge', 'Challenge'), shownChallenge]),
      ...responseDetails(context),
    ],
    ...(context && explainBy(SIGN_IN_CAUSES, context)),
  };
}

/** Suggests another endpoint, based on the paths that were probed. */
function suggestEndpoint({ facts, request }: Attempt): Omit<Cause, 'cause'> {
  const { endpoint, guarded, challenge = '', tried = [] } = facts;
  if (endpoint) {
    const remedy = addressRemedy('path', endpoint);
    if (pathOf(request?.url ?? '') !== endpoint) {
      return {
        remedy,
        fix: msg('diagnosis.not-mcp.path-fix', 'MCP answers at `{endpoint}` on the same server. Use that path.', {
          endpoint,
        }),
      };
    }
    const fix = msg(
      'diagnosis.not-mcp.transport-fix',
      'This address uses the other HTTP transport. Leave out `--transport`.',
    );
    return { fix, remedy: { ...remedy, label: msg('remedy.detect-transport', 'Detect the transport') } };
  }
  if (guarded && isBasicChallenge(challenge)) {
    const gateway = msg(
      'diagnosis.not-mcp.basic-fix',
      'At `{guarded}`, something wants a user name and a password (Basic), probably a gateway. Whether MCP is behind it is not known.',
      { guarded },
    );
    return { fix: sentences(gateway, BASIC_FIX) };
  }
  if (guarded) {
    const fix = msg(
      'diagnosis.not-mcp.guarded-fix',
      '`{guarded}` on the same server asks for authorization, so MCP may be there. Try that path.',
      { guarded },
    );
    return { fix, remedy: addressRemedy('path', guarded) };
  }
  const paths = tried.map((path) => `\`${path}\``);
  return {
    fix: sentences(
      msg('diagnosis.not-mcp.fix', 'Use the whole address that the server prints when it starts.'),
      paths.length > 0 &&
        msg('diagnosis.not-mcp.tried', 'mcp-inspect also tried {paths}, and found no MCP there.', { paths }),
    ),
  };
}

export function diagnoseHttpResponse(evidence: Evidence): Diagnosis {
  const { failure, attempt } = evidence;
  const context = failedRequest(evidence);
  const failed = { step: 'negotiate', details: responseDetails(context) } as const;
  const { status = 0, url = '', answer = '' } = context ?? {};
  const isPage = context && isWebPage(context);
  const hasOtherContent = status >= 200 && status < 300 && (isPage || context?.exchange.body);
  if (attempt.facts.endpoint || NO_ENDPOINT_STATUSES.includes(status) || hasOtherContent) {
    const cause = isPage
      ? msg('diagnosis.web-page', '`{url}` answered {status} with a web page, not with MCP.', { url, status: answer })
      : msg('diagnosis.not-mcp', '`{url}` answered {status}, not with MCP.', { url, status: answer });
    return { ...failed, rule: 'wrong-endpoint', cause, ...suggestEndpoint(attempt) };
  }
  const cause = context && status >= 300 ? describeResponse(context) : failureText(failure);
  const fix =
    status >= 500
      ? SERVER_FAILED_FIX
      : sentences(msg('diagnosis.http.fix', 'Check that this is the MCP endpoint.'), RECORD_TRACE_FIX);
  return { ...failed, rule: 'connection-failed', cause, fix };
}

/** A server may end a session at any time. Expiry is a fault only if it happens right after the session starts. */
export function isOrdinaryExpiry(failure: Failure | undefined, { http }: Attempt): boolean {
  return failure?.code === 'SESSION_EXPIRED' && !http.isNew;
}
