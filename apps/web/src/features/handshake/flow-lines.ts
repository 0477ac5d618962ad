import type { AuthPurpose } from '@mcp-inspect/trace/events';
import type { AuthStep } from '@mcp-inspect/trace/view/auth-queries';
import type { Tone } from '../../ui/badge.tsx';

/** One line of the flow's diagram: an arrow between us and a party, or else a note. */
export interface FlowLine {
  step: AuthStep;
  title: string;
  about?: string;
  label: string;
  aside?: string;
  tone: Tone;
  party?: 'server' | 'issuer';
  isIncoming?: boolean;
}

const REQUESTS: Record<AuthPurpose, Pick<FlowLine, 'title' | 'about' | 'party'>> = {
  resource: {
    title: 'Resource metadata',
    about:
      'It names the authorization server. The challenge gives its address; else the well-known ones are tried in turn.',
    party: 'server',
  },
  issuer: {
    title: 'Issuer metadata',
    about:
      "It lists the authorization server's endpoints. OAuth's and OpenID's well-known addresses are tried in turn.",
    party: 'issuer',
  },
  registration: {
    title: 'Registration',
    about: 'With no client ID given, we register as a new client.',
    party: 'issuer',
  },
  token: {
    title: 'Token',
    about: 'A code, a refresh token or client credentials are traded for a token.',
    party: 'issuer',
  },
};

const pathOf = (url = '') => url.replace(/^\w+:\/\/[^/]*|\?.*/g, '') || '/';

function requestLine(step: AuthStep, next: AuthStep | undefined): FlowLine {
  const { request, status, error } = step;
  const failed = error !== undefined || (status ?? 0) >= 400;
  // One miss among the well-known addresses is no fault.
  const isMiss = request?.method === 'GET' && next !== undefined && next.event?.step !== 'failed';
  const kind = request?.auth && Object.hasOwn(REQUESTS, request.auth) ? REQUESTS[request.auth] : { title: 'Request' };
  return {
    step,
    ...kind,
    label: `${request?.method} ${pathOf(request?.url).replace('/.well-known/', '…/')}`,
    aside: error ? 'no answer' : (status?.toString() ?? 'waiting…'),
    tone: failed ? (isMiss ? 'neutral' : 'bad') : 'accent',
  };
}

function lineOf(step: AuthStep, next: AuthStep | undefined): FlowLine {
  const { event, status } = step;
  if (!event) return requestLine(step, next);
  const line = { step, label: event.text, about: event.text };
  const inBrowser = { ...line, party: 'issuer', aside: 'by browser', tone: 'accent' } as const;
  switch (event.step) {
    case 'challenge':
      return {
        ...line,
        title: 'Challenge',
        label: event.text.replace(/^The server /, ''),
        aside: status?.toString(),
        tone: 'warn',
        party: 'server',
        isIncoming: true,
      };
    case 'authorize':
      return { ...inBrowser, title: 'Authorization', label: `GET ${pathOf(event.url)}` };
    case 'callback':
      return { ...inBrowser, title: 'Callback', label: `GET ${pathOf(event.url)}`, isIncoming: true };
    case 'failed':
      return { ...line, title: 'Failed', tone: 'bad' };
    default:
      return { ...line, title: '', tone: event.token ? 'ok' : 'neutral' };
  }
}

export const toLines = (steps: AuthStep[]): FlowLine[] => steps.map((step, index) => lineOf(step, steps[index + 1]));
