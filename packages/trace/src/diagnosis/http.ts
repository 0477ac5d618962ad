import { headerValue } from '../events.ts';
import { clip } from '../log/describe.ts';
import type { Cause, Clues, Diagnosis } from './diagnosis.ts';

const NO_ENDPOINT_STATUSES = [404, 405, 410];

function answerOf({ attempt: { response, body } }: Clues) {
  const isPage = /html/i.test(headerValue(response?.headers ?? [], 'content-type') ?? '');
  const details: Cause['details'] = [['It said', isPage ? undefined : body && clip(body.trim())]];
  return { status: `${response?.status} ${response?.statusText}`.trim(), isPage, details };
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
  return { rule: 'auth-required', step: 'authorize', cause, fix: failure.advice ?? fix, details };
}

export function diagnoseAnswer(clues: Clues): Diagnosis {
  const { failure, attempt } = clues;
  const { endpoint, tried } = attempt.facts;
  const { status, isPage, details } = answerOf(clues);
  const code = attempt.response?.status ?? 0;
  const isSuccess = code >= 200 && code < 300;
  if (!endpoint && !NO_ENDPOINT_STATUSES.includes(code) && !(isSuccess && isPage)) {
    const fix =
      code >= 500
        ? 'The server, or a proxy in front of it, failed. Its own log has the reason.'
        : 'Check that this is the MCP endpoint. The log has the whole request and response.';
    return { rule: 'connection-failed', step: 'negotiate', cause: failure.message, fix, details };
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
