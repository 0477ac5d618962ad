import { t, translate } from '@mcp-inspect/i18n/translate';
import { type AuthPurpose, type AuthStep, eventText } from '@mcp-inspect/trace';
import type { DiagramLine, Role } from './sequence-diagram.tsx';

export interface FlowLine extends DiagramLine {
  step: AuthStep;
  about?: string;
}

const lineAt = (step: AuthStep) => ({ step, key: String(step.seq) });
const requestTo = (to: Role): DiagramLine['arrow'] => ({ from: 'client', to });
const replyFrom = (from: Role): DiagramLine['arrow'] => ({ from, to: 'client', isReply: true });

const REQUESTS: Record<AuthPurpose, Pick<FlowLine, 'caption' | 'about' | 'arrow'>> = {
  resource: {
    caption: t('Resource metadata'),
    about: t(
      'This document names the authorization server. Its address comes from the challenge. If the challenge has none, the well-known addresses are tried in order.',
    ),
    arrow: requestTo('server'),
  },
  issuer: {
    caption: t('Issuer metadata'),
    about: t(
      "This document lists the authorization server's endpoints. The well-known addresses of OAuth and OpenID are tried in order.",
    ),
    arrow: requestTo('issuer'),
  },
  registration: {
    caption: t('Registration'),
    about: t('No client ID was given, so mcp-inspect registers as a new client.'),
    arrow: requestTo('issuer'),
  },
  token: {
    caption: t('Token'),
    about: t('A code, a refresh token or client credentials are exchanged for an access token.'),
    arrow: requestTo('issuer'),
  },
};

const pathOf = (url = '') => url.replace(/^\w+:\/\/[^/]*|\?.*/g, '') || '/';

function requestLine(step: AuthStep, next: AuthStep | undefined): FlowLine {
  const { request, status, error } = step;
  const failed = error !== undefined || (status ?? 0) >= 400;
  // A well-known address that is not found is not an error if the flow continues.
  const isHarmlessFailure = request?.method === 'GET' && next !== undefined && next.event?.step !== 'failed';
  const kind =
    request?.auth && Object.hasOwn(REQUESTS, request.auth) ? REQUESTS[request.auth] : { caption: t('Request') };
  return {
    ...lineAt(step),
    ...kind,
    tooltip: request?.url,
    label: `${request?.method} ${pathOf(request?.url).replace('/.well-known/', '…/')}`,
    detail: error ? t('no answer') : (status?.toString() ?? t('waiting…')),
    tone: failed ? (isHarmlessFailure ? 'neutral' : 'bad') : 'accent',
  };
}

function lineOf(step: AuthStep, next: AuthStep | undefined): FlowLine {
  const { event, status } = step;
  if (!event) return requestLine(step, next);
  const text = translate(eventText(event));
  const line = { ...lineAt(step), label: text, tooltip: text, about: text };
  const inBrowser = { ...line, detail: t('by browser'), tone: 'accent' } as const;
  switch (event.step) {
    case 'challenge':
      return { ...line, caption: t('Challenge'), detail: status?.toString(), tone: 'warn', arrow: replyFrom('server') };
    case 'authorize':
      return {
        ...inBrowser,
        caption: t('Authorization'),
        label: `GET ${pathOf(event.url)}`,
        arrow: requestTo('issuer'),
      };
    case 'callback':
      return { ...inBrowser, caption: t('Callback'), label: `GET ${pathOf(event.url)}`, arrow: replyFrom('issuer') };
    case 'failed':
      return { ...line, caption: t('Failed'), tone: 'bad' };
    default:
      return { ...line, caption: '', tone: event.token ? 'ok' : 'neutral' };
  }
}

export const toFlowLines = (steps: AuthStep[]): FlowLine[] =>
  steps.map((step, index) => lineOf(step, steps[index + 1]));
