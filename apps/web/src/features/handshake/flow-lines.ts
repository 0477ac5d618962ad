import { t, translate } from '@mcp-inspect/i18n/translate';
import type { AuthStep } from '@mcp-inspect/trace';
import { type AuthPurpose, eventText } from '@mcp-inspect/trace';
import type { Tone } from '../../ui/badge.tsx';

/** One line of the flow's diagram: an arrow between mcp-inspect and another participant, or a note. */
export interface FlowLine {
  step: AuthStep;
  title: string;
  about?: string;
  label: string;
  detail?: string;
  tone: Tone;
  participant?: 'server' | 'issuer';
  isIncoming?: boolean;
}

const REQUESTS: Record<AuthPurpose, Pick<FlowLine, 'title' | 'about' | 'participant'>> = {
  resource: {
    title: t('Resource metadata'),
    about: t(
      'This document names the authorization server. Its address comes from the challenge. If the challenge has none, the well-known addresses are tried in order.',
    ),
    participant: 'server',
  },
  issuer: {
    title: t('Issuer metadata'),
    about: t(
      "This document lists the authorization server's endpoints. The well-known addresses of OAuth and OpenID are tried in order.",
    ),
    participant: 'issuer',
  },
  registration: {
    title: t('Registration'),
    about: t('No client ID was given, so mcp-inspect registers as a new client.'),
    participant: 'issuer',
  },
  token: {
    title: t('Token'),
    about: t('A code, a refresh token or client credentials are exchanged for an access token.'),
    participant: 'issuer',
  },
};

const pathOf = (url = '') => url.replace(/^\w+:\/\/[^/]*|\?.*/g, '') || '/';

function requestLine(step: AuthStep, next: AuthStep | undefined): FlowLine {
  const { request, status, error } = step;
  const failed = error !== undefined || (status ?? 0) >= 400;
  // A well-known address that is not found is not an error if the flow continues.
  const isHarmlessFailure = request?.method === 'GET' && next !== undefined && next.event?.step !== 'failed';
  const kind =
    request?.auth && Object.hasOwn(REQUESTS, request.auth) ? REQUESTS[request.auth] : { title: t('Request') };
  return {
    step,
    ...kind,
    label: `${request?.method} ${pathOf(request?.url).replace('/.well-known/', '…/')}`,
    detail: error ? t('no answer') : (status?.toString() ?? t('waiting…')),
    tone: failed ? (isHarmlessFailure ? 'neutral' : 'bad') : 'accent',
  };
}

function lineOf(step: AuthStep, next: AuthStep | undefined): FlowLine {
  const { event, status } = step;
  if (!event) return requestLine(step, next);
  const text = translate(eventText(event));
  const line = { step, label: text, about: text };
  const inBrowser = { ...line, participant: 'issuer', detail: t('by browser'), tone: 'accent' } as const;
  switch (event.step) {
    case 'challenge':
      return {
        ...line,
        title: t('Challenge'),

        detail: status?.toString(),
        tone: 'warn',
        participant: 'server',
        isIncoming: true,
      };
    case 'authorize':
      return { ...inBrowser, title: t('Authorization'), label: `GET ${pathOf(event.url)}` };
    case 'callback':
      return { ...inBrowser, title: t('Callback'), label: `GET ${pathOf(event.url)}`, isIncoming: true };
    case 'failed':
      return { ...line, title: t('Failed'), tone: 'bad' };
    default:
      return { ...line, title: '', tone: event.token ? 'ok' : 'neutral' };
  }
}

export const toFlowLines = (steps: AuthStep[]): FlowLine[] =>
  steps.map((step, index) => lineOf(step, steps[index + 1]));
