import type { ConnectionState } from '@mcp-inspect/trace/connection';
import type { StepName } from './diagnosis.ts';

export interface Step {
  label: string;
  state: 'done' | 'failed' | 'running' | 'ahead';
}

const LABELS: Record<StepName, string> = {
  resolve: 'Resolve',
  start: 'Start',
  reach: 'Reach',
  tls: 'TLS',
  authorize: 'Authorize',
  negotiate: 'Negotiate',
  list: 'List',
};

function route({ attempt, transport }: ConnectionState): StepName[] {
  if (transport === 'stdio' || attempt.start || attempt.facts.command) return ['resolve', 'start', 'negotiate', 'list'];
  const isSecure = /^https/i.test(attempt.request?.url ?? '');
  return ['resolve', 'reach', ...(isSecure ? (['tls'] as const) : []), 'authorize', 'negotiate', 'list'];
}

function reached({ attempt: { start, request, response }, transport, readySeq }: ConnectionState): StepName {
  if (readySeq) return 'list';
  if (start) return transport === 'stdio' || request ? 'negotiate' : 'start';
  if (response) return response.status === 401 || response.status === 403 ? 'authorize' : 'negotiate';
  return request ? 'reach' : 'resolve';
}

/** The steps of the latest connection, up to the one that `failed` or is under way. */
export function connectionSteps(connection: ConnectionState, failed?: StepName): Step[] {
  const names = route(connection);
  const wanted = failed ?? reached(connection);
  const at = names.indexOf(names.includes(wanted) ? wanted : 'negotiate');
  const current = failed ? 'failed' : 'running';
  return names.map((name, index) => ({
    label: LABELS[name],
    state: index < at ? 'done' : index > at ? 'ahead' : current,
  }));
}
