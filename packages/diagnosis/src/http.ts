import { clip } from '@mcp-inspect/json/text';
import { headerValue } from '@mcp-inspect/protocol/headers';
import type { Cause, Clues, Diagnosis } from './diagnosis.ts';
import { hostOf } from './network.ts';

const NO_ENDPOINT_STATUSES = [404, 405, 410];

function answerOf({ attempt: { response, body } }: Clues) {
  const isPage = /html/i.test(headerValue(response?.headers ?? [], 'content-type') ?? '');
  const details: Cause['details'] = [['It said', isPage ? undefined : body && clip(body.trim())]];
  return { status: `${response?.status} ${response?.statusText}`.trim(), isPage, details };
}

/** The SDKs guard against DNS rebinding with a 403 or a 421, which no token mends. */
function explainRefusedHost(clues: Clues): Cause | undefined {
  const { request, body = '' } = clues.attempt;
  if (!/Invalid Host\b/.test(body)) return undefined;
  return {
    cause: `The server does not accept being addressed as \`${hostOf(request?.url)}\`.`,
    fix: 'Connect through `localhost`, or allow that name in the server. Python: `TransportSecuritySettings(allowed_hosts=[…])`. Node: `allowedHosts`.',
    details: answerOf(clues).details,
  };
}

export function diagnoseAuthorization(clues: Clues): Diagnosis {
  const { failure, attempt } = clues;
  const challenge = headerValue(attempt.response?.headers ?? [], 'www-authenticate');
  const hadCredentials = headerValue(attempt.request?.headers ?? [], 'authorization') !== undefined;
  const how = '`--bearer TOKEN`, or `-H "Name: value"` for a key in another header';
  const fix = hadCredentials
    ? 'It did not accept the credentials that were sent. Check that they have not expired, are meant for this server and have the scope it asks for.'
    : `${/resource_metadata/i.test(challenge ?? '') ? 'Sign in, or pass' : 'Pass'} a token with ${how}.`;
  const details: Cause['details'] = [['Challenge', challenge ?? 'none was sent'], ...answerOf(clues).details];
  const cause = failure.advice ? failure.message.replace(` ${failure.advice}`, '') : failure.message;
  return {
    rule: 'auth-required',
    step: 'authorize',
    cause,
    fix: failure.advice ?? fix,
    details,
    ...explainRefusedHost(clues),
  };
}

export function diagnoseAnswer(clues: Clues): Diagnosis {
  const { failure, attempt } = clues;
  const { endpoint, tried } = attempt.facts;
  const { status, isPage, details } = answerOf(clues);
  const code = attempt.response?.status ?? 0;
  const isSuccess = code >= 200 && code < 300;
  if (!endpoint && !NO_ENDPOINT_STATUSES.includes(code) && !(isSuccess && (isPage || attempt.body))) {
    const fix =
      code >= 500
        ? 'The server, or a proxy in front of it, failed. Its own log has the reason.'
        : 'Check that this is the MCP endpoint. The log has the whole request and response.';
    return {
      rule: 'connection-failed',
      step: 'negotiate',
      cause: failure.message,
      fix,
      details,
      ...explainRefusedHost(clues),
    };
  }
  const url = attempt.request?.url ?? '';
  const failed = { rule: 'wrong-endpoint', step: 'negotiate', details } as const;
  const cause = `\`${url}\` answered ${status}${isPage ? ' with a web page' : ''}, not with MCP.`;
  if (!endpoint) {
    const asked = tried?.length
      ? ` Nothing answered at ${tried.map((path) => `\`${path}\``).join(' or ')} either.`
      : '';
    return { ...failed, cause, fix: `Use the whole address that the server prints when it starts.${asked}` };
  }
  const change = { kind: 'path', to: endpoint } as const;
  if (url.replace(/^\w+:\/\/[^/]*|[?#].*/g, '') === endpoint) {
    const fix = 'This address speaks the other HTTP transport. Leave out `--transport`.';
    return { ...failed, cause, fix, remedy: { label: 'Detect the transport', change } };
  }
  const fix = `MCP answers at \`${endpoint}\` on the same server: use that path.`;
  return { ...failed, cause, fix, remedy: { label: `Connect to ${endpoint}`, change } };
}
