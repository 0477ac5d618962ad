import { msg } from '@mcp-inspect/i18n';
import { parsePlain } from '@mcp-inspect/json';
import { headerValue, isNotFoundReply } from '@mcp-inspect/protocol';
import type { Attempt, HttpExchange } from '@mcp-inspect/trace';
import { hostOf } from '../network.ts';
import type { KnownCause } from './known-cause.ts';

/** The request that failed. A known cause's `evidence` pattern is matched against the response body. */
export interface HttpContext {
  attempt: Attempt;
  exchange: HttpExchange;
  /** The MCP method in the request body, or else the HTTP method. */
  method: string;
  url: string;
  /** 0 if no response came. */
  status: number;
  /** The status code and its text, such as "404 Not Found". */
  answer: string;
}

export type HttpCause = KnownCause<HttpContext>;

export const header = ({ exchange }: HttpContext, name: string): string =>
  headerValue(exchange.response?.headers ?? [], name) ?? '';
export const describeResponse = ({ url, method, answer }: HttpContext) =>
  msg('diagnosis.http.answered', '`{url}` answered `{method}` with {answer}.', { url, method, answer });

export const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*|[?#].*/g, '');
const sessionIdOf = ({ request }: HttpExchange) => headerValue(request.headers, 'mcp-session-id');
const isLoginPage = (url: string) => /\/(log-?in|sign[-_]?in|authorize|sso)\b/i.test(pathOf(url));
const postsOf = ({ attempt }: HttpContext) => attempt.http.exchanges.filter(({ method }) => method);
const isEmpty500 = ({ response, body }: HttpExchange) => response?.status === 500 && !body;
const wasSentAfterStreamOpened = ({ attempt, exchange }: HttpContext) =>
  attempt.http.stream && exchange.request.seq > attempt.http.stream.request.seq;
const streamUrl = ({ attempt }: HttpContext) => attempt.http.stream?.request.url ?? '';
const streamPathPrefix = (context: HttpContext) => pathOf(streamUrl(context)).replace(/\/[^/]*\/?$/, '');
const announcedPathRefused = (found: HttpContext) =>
  msg(
    'diagnosis.http.announced-refused',
    '`{stream}` opened its stream and announced `{path}` for messages, but that answered `{method}` with {answer}.',
    { stream: streamUrl(found), path: pathOf(found.url), method: found.method, answer: found.answer },
  );

const sessionLost = ({ method, answer }: HttpContext) =>
  msg(
    'diagnosis.http.session-lost',
    'The server opened a session, and did not know it a moment later: `{method}` got {answer}.',
    {
      method,
      answer,
    },
  );
const SESSION_LOST_FIX = msg(
  'diagnosis.http.session-lost-fix',
  'It probably runs as several workers or replicas, each with its own sessions. Run only one, send each session to the same one (sticky sessions), or make the server stateless: `stateless_http=True` in Python, `sessionIdGenerator: undefined` in Node. If there is only one, check that it keeps each session between requests.',
);
const SHARED_TRANSPORT_FIX = msg(
  'diagnosis.http.shared-transport-fix',
  'A likely cause is that one transport serves every request. A stateless transport of the TypeScript SDK works only once, and then fails with nothing in its log. Make a new transport and server for each request.',
);

export const HOST_REFUSED =
  /invalid (?:HTTP_)?host\b|host (?:header )?(?:is )?not allowed|This host \(.*\) is not allowed|DisallowedHost/i;

const BLOCKED_REQUESTS: HttpCause[] = [
  {
    evidence: HOST_REFUSED,
    when: ({ status }) => status >= 400,
    cause: ({ url }) =>
      msg(
        'diagnosis.host-refused',
        'The server does not accept the host name `{host}`, or the one that a proxy put in its place.',
        { host: hostOf(url) },
      ),
    fix: msg(
      'diagnosis.host-refused.fix',
      'Connect through `localhost`, or allow that name in the server. Python: `TransportSecuritySettings(allowed_hosts=[…])`. Node: `allowedHosts`. Behind a proxy, allow the name that the proxy sends.',
    ),
  },
  {
    evidence: /(?:invalid|missing) origin|origin (?:header )?(?:is )?(?:not allowed|required)/i,
    when: ({ status }) => status >= 400,
    cause: msg('diagnosis.http.origin', 'The server refused the request because of its `Origin` header.'),
    fix: msg(
      'diagnosis.http.origin-fix',
      'Only browsers send that header, so allow requests without it. To send one, use `-H "Origin: …"`.',
    ),
  },
  {
    // Matching `CSRF` alone is not enough: many web frameworks put a `csrf-token` tag in every page.
    evidence: /CSRF (?:token|verification|validation|check|cookie|fail|protection)|(?:invalid|missing|bad).?CSRF/i,
    when: ({ status }) => status === 403 || status === 419,
    cause: msg('diagnosis.http.csrf', "The web framework's CSRF protection refused the request."),
    fix: msg('diagnosis.http.csrf-fix', 'MCP clients send no CSRF token. Exempt the MCP endpoint from that check.'),
  },
  {
    when: (found) => header(found, 'cf-mitigated') === 'challenge',
    cause: msg('diagnosis.http.bot-check', 'Cloudflare answered with a test that only a browser can pass.'),
    fix: msg('diagnosis.http.bot-check-fix', "Exempt the MCP endpoint from the site's bot protection."),
  },
  {
    when: (found) => header(found, 'server').startsWith('AirTunes'),
    cause: ({ url }) =>
      msg('diagnosis.http.airplay', 'AirPlay of macOS answers at `{host}`, and not your server.', {
        host: hostOf(url),
      }),
    fix: msg('diagnosis.http.airplay-fix', 'Give the server another port, or turn off AirPlay Receiver.'),
  },
  {
    evidence: /plain HTTP request was sent to HTTPS port|HTTP request to an HTTPS server|requires TLS/,
    when: ({ url, status }) => url.startsWith('http:') && status < 500,
    rule: 'tls-failed',
    cause: ({ url }) =>
      msg('diagnosis.http.needs-https', '`{host}` uses https, but the address starts with http.', {
        host: hostOf(url),
      }),
    fix: msg('diagnosis.http.needs-https-fix', 'Use `https://`.'),
    offer: () => ({ remedy: { label: msg('remedy.https', 'Use https://'), change: { kind: 'scheme', to: 'https' } } }),
  },
];

const REDIRECTS: HttpCause[] = [
  {
    when: ({ exchange }) => exchange.redirect && exchange.error,
    cause: ({ exchange: { redirect, error }, url }) =>
      msg(
        'diagnosis.http.dead-redirect',
        '`{from}` answered {status} and redirected to `{url}`, where the connection failed ({code}).',
        {
          from: redirect?.request.url ?? '',
          status: redirect?.response?.status ?? 0,
          url,
          code: error?.code ?? '?',
        },
      ),
    fix: msg(
      'diagnosis.http.dead-redirect-fix',
      'Behind a proxy or in a container, a server may redirect to its inner port or scheme. Pass it the outer `Host` and `X-Forwarded-Proto`. If the redirect only adds or removes a `/`, do that in your address.',
    ),
  },
  {
    when: ({ exchange: { redirect }, url }) => redirect && isLoginPage(url) && !isLoginPage(redirect.request.url),
    rule: 'auth-required',
    cause: ({ exchange, url }) =>
      msg('diagnosis.http.login-page', '`{from}` redirected to `{url}`, which looks like a page for signing in.', {
        from: exchange.redirect?.request.url ?? '',
        url: url.replace(/\?.*/, ''),
      }),
    fix: msg(
      'diagnosis.http.login-page-fix',
      'An MCP client cannot use such a page. Answer 401 at the MCP endpoint, or pass the credentials with `-H`.',
    ),
  },
];

const SESSIONS: HttpCause[] = [
  {
    evidence: /session|no transport found|not initialized/i,
    when: (found) =>
      [400, 404].includes(found.status) &&
      (found.attempt.http.usesSession(found.exchange) || wasSentAfterStreamOpened(found)) &&
      found.attempt.http.isNew,
    cause: sessionLost,
    fix: SESSION_LOST_FIX,
    source: 'https://github.com/jlowin/fastmcp/issues/1003',
  },
  {
    when: ({ status, exchange, attempt }) =>
      status === 404 &&
      attempt.http.usesSession(exchange) &&
      attempt.http.isNew &&
      !isNotFoundReply(parsePlain(exchange.body ?? '')),
    cause: sessionLost,
    fix: SESSION_LOST_FIX,
  },
  {
    evidence: /(?:missing|no valid) session|session.id.*required/i,
    when: ({ attempt, exchange, status }) =>
      status === 400 && attempt.http.readyAt !== undefined && !sessionIdOf(exchange),
    cause: ({ method }) =>
      msg(
        'diagnosis.http.no-session',
        'The server wants a session ID with `{method}`, but its reply to `initialize` had none.',
        { method },
      ),
    fix: msg(
      'diagnosis.http.no-session-fix',
      'Check that the server sends the `Mcp-Session-Id` header, and that no proxy removes it.',
    ),
  },
  {
    evidence: /Server already initialized|Already connected to a transport/,
    cause: ({ method }) =>
      msg(
        'diagnosis.http.one-client',
        'The server refused `{method}`, because its transport or server object is already in use.',
        { method },
      ),
    fix: msg('diagnosis.http.one-client-fix', 'Make a new transport and a new `McpServer` for each session.'),
  },
  {
    evidence: /stream is not readable/,
    cause: ({ method }) =>
      msg(
        'diagnosis.http.body-read',
        'The server could not read the body of `{method}`, because other code had already read it.',
        { method },
      ),
    fix: msg(
      'diagnosis.http.body-read-fix',
      'After `express.json()`, pass `req.body` as the third argument of `handleRequest` or `handlePostMessage`.',
    ),
    source: 'https://github.com/mario-andreschak/mcp-veo2/issues/4',
  },
  {
    evidence: /No valid session ID|Server not initialized/,
    when: ({ method }) => method === 'initialize',
    cause: msg(
      'diagnosis.http.initialize-unseen',
      'The server wants a session even for `initialize`, which is the request that opens one.',
    ),
    fix: msg(
      'diagnosis.http.initialize-unseen-fix',
      'It probably does not see the body of the request. With Express, add `app.use(express.json())` before the route.',
    ),
  },
];

const ANNOUNCED_ADDRESSES: HttpCause[] = [
  {
    when: (found) => wasSentAfterStreamOpened(found) && /https?%3A/i.test(pathOf(found.url)),
    rule: 'wrong-endpoint',
    cause: announcedPathRefused,
    fix: msg(
      'diagnosis.http.encoded-address-fix',
      'That is a whole URL, encoded as if it were a path. Give the SSE transport only a path, such as `/messages/`.',
    ),
    source: 'https://github.com/mark3labs/mcphost/issues/26',
  },
  {
    when: (found) =>
      wasSentAfterStreamOpened(found) &&
      [404, 405].includes(found.status) &&
      !pathOf(found.url).startsWith(streamPathPrefix(found)),
    rule: 'wrong-endpoint',
    cause: announcedPathRefused,
    fix: (found) =>
      msg(
        'diagnosis.http.lost-prefix-fix',
        'The prefix `{prefix}` of a proxy or a mount is probably lost. Make the server announce `{prefix}{path}` (in Python, set `root_path`), or use Streamable HTTP, which announces no address.',
        { prefix: streamPathPrefix(found), path: pathOf(found.url) },
      ),
    source: 'https://github.com/modelcontextprotocol/python-sdk/issues/412',
  },
  {
    when: (found) => wasSentAfterStreamOpened(found) && [404, 405].includes(found.status),
    rule: 'wrong-endpoint',
    cause: announcedPathRefused,
    fix: msg(
      'diagnosis.http.announced-fix',
      'Check that the server has a POST route at that path, and that any proxy passes it on.',
    ),
  },
];

const SERVER_ERRORS: HttpCause[] = [
  {
    evidence: /"error":"server_error"/,
    when: ({ status, exchange }) => status === 500 && headerValue(exchange.request.headers, 'authorization'),
    cause: describeResponse,
    fix: msg(
      'diagnosis.http.verifier-fix',
      'The server probably failed while it checked the token. The TypeScript SDK answers this way, and logs nothing, if `verifyAccessToken` throws an ordinary error, as JWT libraries do for an expired token or a wrong audience. Log that error, and throw an `InvalidTokenError` in its place.',
    ),
  },
  {
    evidence: /Task group is not initialized|^Internal Server Error$/,
    when: (found) =>
      found.status === 500 &&
      (header(found, 'server') === 'uvicorn' || found.exchange.body?.includes('Task group')) &&
      postsOf(found).every(({ response }) => !response || response.status === 500 || response.status === 307),
    cause: describeResponse,
    fix: msg(
      'diagnosis.http.lifespan-fix',
      "Read the server's own log. If it says “Task group is not initialized”, a likely cause here, the MCP app is mounted without its lifespan. Run `mcp.session_manager.run()` in the lifespan of the outer app. With `fastmcp`, pass it `lifespan=mcp_app.lifespan`.",
    ),
    source: 'https://github.com/modelcontextprotocol/python-sdk/issues/1467',
  },
  {
    when(found) {
      const [first, ...rest] = postsOf(found);
      return (
        (first?.response?.status ?? 500) < 500 &&
        rest.length > 0 &&
        rest.every((each) => isEmpty500(each) && !sessionIdOf(each))
      );
    },
    cause: ({ method, answer }) =>
      msg(
        'diagnosis.http.only-first',
        'The server handled the first request, and answered each later one with {answer}, the last being `{method}`.',
        {
          method,
          answer,
        },
      ),
    fix: SHARED_TRANSPORT_FIX,
    source: 'https://github.com/modelcontextprotocol/typescript-sdk/issues/1994',
  },
  {
    when: (found) => found.status === 500 && postsOf(found).every(isEmpty500),
    cause: describeResponse,
    fix: msg(
      'diagnosis.http.empty-500-fix',
      "Read the server's own log. If that is empty, and the server uses the TypeScript SDK, it may share one stateless transport, which works only once. Make a new one for each request.",
    ),
  },
  {
    when: ({ status }) => [502, 503, 504].includes(status),
    cause: describeResponse,
    fix: msg(
      'diagnosis.http.gateway-fix',
      'That status usually comes from a proxy that cannot reach the server. Check that the server runs, at the address and port that the proxy uses. If `HTTP_PROXY` is set, add a local server to `NO_PROXY`.',
    ),
  },
  {
    when: ({ status }) => status === 429,
    cause: describeResponse,
    fix: msg('diagnosis.http.rate-limit-fix', 'The server limits how often it may be asked. Wait, then retry.'),
  },
];

export const HTTP_CAUSES = [...BLOCKED_REQUESTS, ...REDIRECTS, ...SESSIONS, ...ANNOUNCED_ADDRESSES, ...SERVER_ERRORS];
