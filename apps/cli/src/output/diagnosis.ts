import { setImmediate } from 'node:timers/promises';
import { connectionSteps, diagnose, type Step } from '@mcp-inspect/diagnosis';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { ConnectionState } from '@mcp-inspect/trace';
import { printStderr } from './terminal.ts';

const marks = (): Record<Step['state'], string> => ({
  done: ` ${t('ok')}`,
  failed: ` ${t('FAILED')}`,
  running: '',
  ahead: '',
});

/** Formats the diagnosis of a failed connection for a terminal. The page shows the same facts. */
export function describeFailure(connection: ConnectionState): string {
  const diagnosis = diagnose(connection);
  if (!diagnosis) return t('Disconnected.');
  const { cause, rule, fix, run, step, details = [] } = diagnosis;
  const steps = connectionSteps(connection, step).map(({ label, state }) => translate(label) + marks()[state]);
  const facts = [
    [t('Steps'), connection.readySeq ? undefined : steps.join(' > ')],
    ...details.map((pair) => pair.map(translate)),
    [t('Fix'), translate(fix)],
    [t('Run'), run],
  ];
  const lines = facts.flatMap(([label = '', value]) => (value ? `  ${t('{label}: {value}', { label, value })}` : []));
  return [`${translate(cause)} [${rule}]`, ...lines].join('\n');
}

/** Explains a command that failed after the handshake, if the connection is the reason. */
export async function printFailureAfterHandshake(connection: ConnectionState): Promise<void> {
  // Wait for the close event: a call fails just before the end of its connection is recorded.
  await setImmediate();
  if (diagnose(connection)) printStderr(describeFailure(connection), 'red');
}
