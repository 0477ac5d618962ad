import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { failureAdvice, failureCause, failureText, headerValue } from '@mcp-inspect/protocol';
import type { Attempt } from '@mcp-inspect/trace';
import { listDetails } from './details.ts';
import type { Cause, Detail, Diagnosis, Evidence } from './diagnosis.ts';
import { hostOf } from './network.ts';
import { addressRemedy } from './remedies.ts';

const NO_ENDPOINT_STATUSES = [404, 405, 410];

const isWebPage = ({ response }: Attempt) => /html/i.test(headerValue(response?.headers ?? [], 'content-type') ?? '');

function responseDetails(attempt: Attempt): Detail[] {
  const body = isWebPage(attempt) ? undefined : clip(attempt.body?.trim() ?? '');
  return listDetails([msg('diagnosis.detail.response', 'Response'), body]);
}

/** The SDKs guard against DNS rebinding with a 403 or a 421. A token does not help with that. */
function explainRefusedHost(attempt: Attempt): Cause | undefined {
  if (!/Invalid Host\b/.test(attempt.body ?? '')) return undefined;
  return {
    cause: msg('diagnosis.host-refused', 'The server does not accept the host name `{host}`.', {
      host: hostOf(attempt.request?.url),
    }),
    fix: msg(
      'diagnosis.host-refused.fix',
      'Connect through `localhost`, or allow that name in the server. Python: `TransportSecuritySettings(allowed_hosts=[…])`. Node: `allowedHosts`.',
    ),
    details: responseDetails(attempt),
  };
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

export function diagnoseAuthorization({ failure, attempt }: Evidence): Diagnosis {
  const challenge = headerValue(attempt.response?.headers ?? [], 'www-authenticate');
  const shownChallenge = challenge ?? msg('diagnosis.detail.no-challenge', 'none was sent');
  return {
    rule: 'auth-required',
    step: 'authorize',
    cause: failureCause(failure),
    fix: failureAdvice(failure) ?? credentialsFix(attempt, challenge),
    details: [
      ...listDetails([msg('diagnosis.detail.challenge', 'Challenge'), shownChallenge]),
      ...responseDetails(attempt),
    ],
    ...explainRefusedHost(attempt),
  };
}

function explainWrongEndpoint(attempt: Attempt): Cause {
  const { endpoint, tried = [] } = attempt.facts;
  const url = attempt.request?.url ?? '';
  const status = `${attempt.response?.status} ${attempt.response?.statusText}`.trim();
  const cause = isWebPage(attempt)
    ? msg('diagnosis.web-page', '`{url}` answered {status} with a web page, not with MCP.', { url, status })
    : msg('diagnosis.not-mcp', '`{url}` answered {status}, not with MCP.', { url, status });
  if (!endpoint) {
    const paths = tried.map((path) => `\`${path}\``);
    const fix = sentences(
      msg('diagnosis.not-mcp.fix', 'Use the whole address that the server prints when it starts.'),
      paths.length > 0 &&
        msg('diagnosis.not-mcp.tried', 'mcp-inspect also tried {paths}, and found no MCP there.', { paths }),
    );
    return { cause, fix };
  }
  const remedy = addressRemedy('path', endpoint);
  if (url.replace(/^\w+:\/\/[^/]*|[?#].*/g, '') === endpoint) {
    const fix = msg(
      'diagnosis.not-mcp.transport-fix',
      'This address uses the other HTTP transport. Leave out `--transport`.',
    );
    return { cause, fix, remedy: { ...remedy, label: msg('remedy.detect-transport', 'Detect the transport') } };
  }
  const fix = msg('diagnosis.not-mcp.path-fix', 'MCP answers at `{endpoint}` on the same server. Use that path.', {
    endpoint,
  });
  return { cause, fix, remedy };
}

export function diagnoseHttpResponse({ failure, attempt }: Evidence): Diagnosis {
  const details = responseDetails(attempt);
  const status = attempt.response?.status ?? 0;
  const hasOtherContent = status >= 200 && status < 300 && (isWebPage(attempt) || attempt.body);
  if (attempt.facts.endpoint || NO_ENDPOINT_STATUSES.includes(status) || hasOtherContent) {
    return { rule: 'wrong-endpoint', step: 'negotiate', details, ...explainWrongEndpoint(attempt) };
  }
  const fix =
    status >= 500
      ? msg(
          'diagnosis.http.server-fix',
          'The server, or a proxy in front of it, failed. Read its own log for the reason.',
        )
      : msg('diagnosis.http.fix', 'Check that this is the MCP endpoint. The log has the whole request and response.');
  const cause = failureText(failure);
  return { rule: 'connection-failed', step: 'negotiate', cause, fix, details, ...explainRefusedHost(attempt) };
}
