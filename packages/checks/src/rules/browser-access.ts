// Rules about web pages as clients. Most of them need a request with an `Origin`, which our probes send.
import { msg, verbatim } from '@mcp-inspect/i18n';
import { type HeaderList, headerValue, MODERN_REVISION } from '@mcp-inspect/protocol';
import { eachHttpResponse } from '../http-exchanges.ts';
import { PROBE_ORIGINS } from '../probes.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';

/** The names in all the headers called `name`, in lower case. */
const namesIn = (headers: HeaderList, name: string): string[] =>
  headers
    .filter(([key]) => key.toLowerCase() === name)
    .flatMap(([, value]) => value.toLowerCase().split(','))
    .map((each) => each.trim());

const anyOrigin: Rule = {
  id: 'any-origin',
  severity: 'hint',
  summary: msg('check.any-origin.summary', 'An HTTP server accepts a request from any web site, with no credentials.'),
  source: spec('Streamable HTTP', 'basic/transports/streamable-http', MODERN_REVISION),
  watch: ({ report }) =>
    eachHttpResponse((request, { seq, status }) => {
      if (request.method !== 'POST' || status >= 300) return;
      if (headerValue(request.headers, 'origin') !== PROBE_ORIGINS.foreign) return;
      // A web site does not have the user's credentials.
      if (headerValue(request.headers, 'authorization') !== undefined) return;
      report({
        seq,
        message: msg(
          'check.any-origin.message',
          'The server accepted a request with `Origin: {origin}`. The specification requires a check of `Origin`, so that a web site cannot use a server on your machine or network.',
          { origin: PROBE_ORIGINS.foreign },
        ),
        fix: msg(
          'check.any-origin.fix',
          'Answer 403 to an origin that you do not know. Many SDKs do not do so by default. TypeScript SDK 2.x: add `localhostOriginValidation()`. Python: set `allowed_origins`. Go: wrap the handler in `http.NewCrossOriginProtection().Handler`. Rust: call `enforce_origin_validation()` on the config. Java: give the transport a `securityValidator`.',
        ),
      });
    }),
};

const incompleteCors: Rule = {
  id: 'incomplete-cors',
  severity: 'warning',
  summary: msg(
    'check.incomplete-cors.summary',
    'An HTTP server allows web pages, but they cannot read `Mcp-Session-Id` or send the headers of MCP.',
  ),
  source: { title: verbatim('Fetch, CORS protocol'), url: 'https://fetch.spec.whatwg.org/#http-cors-protocol' },
  watch({ report }) {
    let allowsOurPage = false;
    return {
      connect() {
        allowsOurPage = false;
      },
      ...eachHttpResponse((request, { seq, status, headers }) => {
        const allowed = headerValue(headers, 'access-control-allow-origin');
        if (request.method !== 'OPTIONS') {
          allowsOurPage ||= status < 300 && (allowed === '*' || allowed === PROBE_ORIGINS.local);
          if (allowed === undefined || headerValue(headers, 'mcp-session-id') === undefined || status >= 300) return;
          if (namesIn(headers, 'access-control-expose-headers').some((name) => /^(\*|mcp-session-id)$/.test(name)))
            return;
          report({
            seq,
            group: 'expose',
            message: msg(
              'check.incomplete-cors.expose',
              'The server allows web pages, but does not expose `Mcp-Session-Id`. A client in a browser cannot read it, so its next request has no session.',
            ),
            fix: msg(
              'check.incomplete-cors.expose-fix',
              'Send `Access-Control-Expose-Headers: Mcp-Session-Id`. Starlette: `expose_headers=["Mcp-Session-Id"]`. The `cors` package of Node: `exposedHeaders`.',
            ),
          });
          return;
        }
        const asked = namesIn(request.headers, 'access-control-request-headers');
        if (!allowsOurPage || asked.length === 0) return;
        const granted = status < 300 ? namesIn(headers, 'access-control-allow-headers') : [];
        const refused = granted.includes('*') ? [] : asked.filter((name) => !granted.includes(name));
        if (refused.length === 0) return;
        report({
          seq,
          group: 'preflight',
          message:
            status < 300
              ? msg(
                  'check.incomplete-cors.headers',
                  'The server allows web pages, but not their headers {names}. A client in a browser cannot send its requests.',
                  { names: refused },
                )
              : msg(
                  'check.incomplete-cors.preflight',
                  'The server allows web pages, but answered their OPTIONS request with status {status}. A client in a browser cannot send its requests.',
                  { status },
                ),
          fix: msg(
            'check.incomplete-cors.preflight-fix',
            'Answer OPTIONS with 204, before any check of a token, and with `Access-Control-Allow-Headers: {names}`.',
            { names: asked.join(', ') },
          ),
        });
      }),
    };
  },
};

export const browserAccessRules = [anyOrigin, incompleteCors];
