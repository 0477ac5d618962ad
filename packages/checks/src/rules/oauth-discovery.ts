// Faults in OAuth discovery that our sign-in tolerates, but some hosts do not.
import { fromCoded, msg, sentences, verbatim } from '@mcp-inspect/i18n';
import { headerValue } from '@mcp-inspect/protocol';
import { eachHttpResponse } from '../http-exchanges.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';

const missingChallenge: Rule = {
  id: 'missing-challenge',
  severity: 'warning',
  summary: msg(
    'check.missing-challenge.summary',
    'A server that uses OAuth answers 401 without `resource_metadata` in `WWW-Authenticate`.',
  ),
  source: spec('Authorization: discovery', 'basic/authorization#protected-resource-metadata-discovery-requirements'),
  watch({ report }) {
    let refusal: number | undefined;
    return {
      ...eachHttpResponse((_, { seq, status, headers }) => {
        if (status !== 401) return;
        refusal = /resource_metadata=/i.test(headerValue(headers, 'www-authenticate') ?? '') ? undefined : seq;
      }),
      // A server with a plain API key has no OAuth metadata, so a sign-in never reaches these steps.
      auth({ step }) {
        if (!refusal || (step !== 'prompt' && step !== 'token')) return;
        report({
          seq: refusal,
          message: msg(
            'check.missing-challenge.message',
            'The 401 has no `WWW-Authenticate` header that names the OAuth metadata. mcp-inspect found it at its usual address, but a host that does not look there concludes that the server has no OAuth.',
          ),
          fix: msg('check.missing-challenge.fix', 'Send this header with every 401: `{header}`.', {
            header: 'WWW-Authenticate: Bearer resource_metadata="https://HOST/.well-known/oauth-protected-resource"',
          }),
        });
        refusal = undefined;
      },
    };
  },
};

const issuerMismatch: Rule = {
  id: 'issuer-mismatch',
  severity: 'warning',
  summary: msg(
    'check.issuer-mismatch.summary',
    "`authorization_servers` does not spell the issuer exactly as the issuer's own metadata does.",
  ),
  source: { title: verbatim('RFC 8414, 3.3'), url: 'https://www.rfc-editor.org/rfc/rfc8414#section-3.3' },
  watch: ({ report }) => ({
    note({ seq, text, textCoded }) {
      if (textCoded?.code !== 'auth.issuer-spelling') return;
      report({
        seq,
        message: sentences(
          fromCoded(text, textCoded),
          msg('check.issuer-mismatch.message', 'A host that compares them exactly refuses to sign in.'),
        ),
        fix: msg('check.issuer-mismatch.fix', 'Make the two the same, including any `/` at the end.'),
      });
    },
  }),
};

export const oauthDiscoveryRules = [missingChallenge, issuerMismatch];
