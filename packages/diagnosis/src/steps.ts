import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { ConnectionState } from '@mcp-inspect/trace';
import type { StepName } from './diagnosis.ts';

export interface Step {
  name: StepName;
  label: Translatable;
  state: 'done' | 'failed' | 'running' | 'ahead';
}

const LABELS: Record<StepName, Translatable> = {
  resolve: msg('step.resolve', 'Resolve'),
  start: msg('step.start', 'Start'),
  reach: msg('step.reach', 'Reach'),
  tls: msg('step.tls', 'TLS'),
  authorize: msg('step.authorize', 'Authorize'),
  negotiate: msg('step.negotiate', 'Negotiate'),
  list: msg('step.list', 'List'),
};

function stepNames({ attempt, transport }: ConnectionState): StepName[] {
  if (transport === 'stdio' || attempt.start || attempt.facts.command) return ['resolve', 'start', 'negotiate', 'list'];
  const isSecure = /^https/i.test(attempt.request?.url ?? '');
  return ['resolve', 'reach', ...(isSecure ? (['tls'] as const) : []), 'authorize', 'negotiate', 'list'];
}

function currentStep({ attempt: { start, request, response }, transport, readySeq }: ConnectionState): StepName {
  if (readySeq) return 'list';
  if (start) return transport === 'stdio' || request ? 'negotiate' : 'start';
  if (response) return response.status === 401 || response.status === 403 ? 'authorize' : 'negotiate';
  return request ? 'reach' : 'resolve';
}

/** The steps of the latest connection, up to the one that `failed` or is under way. */
export function connectionSteps(connection: ConnectionState, failed?: StepName): Step[] {
  const names = stepNames(connection);
  const wanted = failed ?? currentStep(connection);
  const at = names.indexOf(names.includes(wanted) ? wanted : 'negotiate');
  const current = failed ? 'failed' : 'running';
  return names.map((name, index) => ({
    name,
    label: LABELS[name],
    state: index < at ? 'done' : index > at ? 'ahead' : current,
  }));
}
