// Failures that a reverse proxy causes in front of a working server.
import { msg } from '@mcp-inspect/i18n';
import { headerValue } from '@mcp-inspect/protocol';
import { HOST_REFUSED, type HttpCause, type HttpContext, header, pathOf } from './http.ts';

const isNginx = (found: HttpContext) => /^(nginx|openresty|tengine)\b/i.test(header(found, 'server'));
const redirectSource = ({ exchange }: HttpContext) => exchange.redirect?.request.url ?? '';
const withoutSlash = (url: string) => pathOf(url).replace(/\/$/, '');
const parentOf = (url: string) => withoutSlash(url).replace(/\/[^/]*$/, '');

/** The start of the path that a redirect left out. */
function lostPrefix(found: HttpContext): string {
  const [from, to] = [withoutSlash(redirectSource(found)), withoutSlash(found.url)];
  return to && from.endsWith(to) ? from.slice(0, -to.length) : '';
}

function redirectsBack({ exchange: { redirect, response }, url }: HttpContext): boolean {
  const location = headerValue(response?.headers ?? [], 'location');
  if (!redirect || location === undefined || !URL.canParse(location, url)) return false;
  return new URL(location, url).href === redirect.request.url;
}

/** These apply even if MCP answers at another path, because the user's URL is not the mistake. */
export const PROXY_CAUSES: HttpCause[] = [
  {
    when: (found) =>
      redirectsBack(found) &&
      redirectSource(found) !== found.url &&
      withoutSlash(redirectSource(found)) === withoutSlash(found.url),
    cause: (found) =>
      msg('diagnosis.proxy.circle', '`{from}` and `{url}` redirect to each other.', {
        from: redirectSource(found),
        url: found.url,
      }),
    fix: msg(
      'diagnosis.proxy.circle-fix',
      'Probably a proxy adds a `/` or changes the scheme, and the server changes it back. Make the two agree. In nginx, a `location` that ends in `/` adds one.',
    ),
  },
  {
    when: (found) =>
      redirectSource(found).startsWith('https:') &&
      found.url.startsWith('http:') &&
      [0, 400, 404, 405].includes(found.status),
    cause: (found) =>
      msg('diagnosis.proxy.to-http', '`{from}` redirected to plain http, at `{url}`, and that failed.', {
        from: redirectSource(found),
        url: found.url,
      }),
    fix: msg(
      'diagnosis.proxy.to-http-fix',
      'The server probably does not know that its proxy uses https. Make the proxy send `X-Forwarded-Proto`, and the server trust it (uvicorn: `--forwarded-allow-ips`). If the redirect only adds or removes a `/`, do that in your address.',
    ),
  },
  {
    when: (found) => [404, 405].includes(found.status) && lostPrefix(found),
    rule: 'wrong-endpoint',
    cause: (found) =>
      msg('diagnosis.proxy.redirect-prefix', '`{from}` redirected to `{path}`, which answered {answer}.', {
        from: redirectSource(found),
        path: pathOf(found.url),
        answer: found.answer,
      }),
    fix: (found) =>
      msg(
        'diagnosis.proxy.redirect-prefix-fix',
        'The prefix `{prefix}` of a proxy is probably lost. Connect to `{prefix}{path}`, or tell the server its prefix (in Python, set `root_path`).',
        { prefix: lostPrefix(found), path: pathOf(found.url) },
      ),
  },
  {
    evidence: HOST_REFUSED,
    when: (found) => found.status >= 400 && isNginx(found),
    cause: msg('diagnosis.proxy.host', 'The server does not accept the host name that nginx sends to it.'),
    fix: msg(
      'diagnosis.proxy.host-fix',
      "Allow that name in the server. Python: `TransportSecuritySettings(allowed_hosts=[…])`. Node: `allowedHosts`. Or make nginx send one that is allowed, as in `proxy_set_header Host localhost:8000;` with the server's own port.",
    ),
  },
  {
    when(found) {
      const { facts, http } = found.attempt;
      const isFromServer = found.exchange.body && !/<center>(nginx|openresty|tengine)/i.test(found.exchange.body);
      const isUnexplained = !facts.endpoint && !facts.guarded && !http.stream && http.readyAt === undefined;
      return found.status === 404 && isNginx(found) && isFromServer && isUnexplained && parentOf(found.url);
    },
    rule: 'wrong-endpoint',
    fix: ({ url }) =>
      msg(
        'diagnosis.proxy.kept-prefix-fix',
        "That is not nginx's usual page, so it probably comes from the server behind nginx. Check the path. If the server does not expect the prefix `{prefix}`, end both `location` and `proxy_pass` with `/`, so that nginx removes it.",
        { prefix: parentOf(url) },
      ),
  },
];

/** Why the stream of HTTP+SSE timed out. The context is the POST that was tried before it. */
export const BUFFERED_STREAM_CAUSES: HttpCause[] = [
  {
    when(found) {
      const { exchanges, stream } = found.attempt.http;
      return isNginx(found) && found.status >= 400 && !stream && exchanges.at(-1)?.request.method === 'GET';
    },
    rule: 'no-reply',
    cause: ({ url }) =>
      msg('diagnosis.proxy.held', 'nginx answered a POST at `{url}`, but sent no event on the stream there.', { url }),
    fix: msg(
      'diagnosis.proxy.held-fix',
      'nginx is probably holding the events back, to buffer or compress them. In that `location`, set `proxy_buffering off;` and `gzip off;`. If they are off already, check that the server is not stuck.',
    ),
  },
];
