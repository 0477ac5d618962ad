import { msg, sentences } from '@mcp-inspect/i18n';
import { headerValue, maskUrl } from '@mcp-inspect/protocol';
import { eachHttpResponse } from '../http-exchanges.ts';
import type { Rule } from '../rule.ts';
import { SDK } from '../sources.ts';
import { quoted } from '../wording.ts';

const LOSES_BODY = [301, 302];
const KEEPS_BODY = [307, 308];

/** As in the SDK, a redirect from http to https on the default ports counts as the same origin. */
const isWithinOrigin = (from: URL, to: URL) =>
  from.origin === to.origin || (from.port === '' && to.origin === `https://${from.hostname}`);

export const httpRedirect: Rule = {
  id: 'http-redirect',
  severity: 'warning',
  summary: msg(
    'check.http-redirect.summary',
    'A POST is redirected with 301 or 302, or to another origin. mcp-inspect follows it, but hosts do not.',
  ),
  source: SDK,
  watch: ({ report }) =>
    eachHttpResponse(({ method, url }, { seq, status, headers }) => {
      const location = headerValue(headers, 'location');
      if (method !== 'POST' || location === undefined || !URL.canParse(location, url)) return;
      const target = new URL(location, url);
      const losesBody = LOSES_BODY.includes(status);
      if (!losesBody && (!KEEPS_BODY.includes(status) || isWithinOrigin(new URL(url), target))) return;
      const params = { status, url: quoted(maskUrl(target.href), 200) };
      report({
        seq,
        group: losesBody ? 'status' : 'origin',
        message: sentences(
          msg(
            'check.http-redirect.message',
            'The server answered a POST with status {status}, a redirect to {url}.',
            params,
          ),
          losesBody
            ? msg(
                'check.http-redirect.status',
                'A host built on the TypeScript SDK fails, because this status turns a POST into a GET.',
              )
            : msg(
                'check.http-redirect.origin',
                'A host built on the TypeScript SDK 1.32 fails, because it does not follow a redirect to another origin.',
              ),
        ),
        fix: losesBody
          ? msg('check.http-redirect.status-fix', 'Give hosts the final address, or redirect with status 307 or 308.')
          : msg(
              'check.http-redirect.origin-fix',
              'Give hosts the final address. If that address is wrong, make your proxy pass on `Host` and `X-Forwarded-Proto`.',
            ),
      });
    }),
};
