import { t } from '@mcp-inspect/i18n/translate';
import { listSessionNames, removeRecord } from '@mcp-inspect/inspector/named';
import { environment } from '../environment.ts';
import { print, printable, printJson, printStderr, styled } from '../output/terminal.ts';
import { describeProblem, explainProblem } from './problems.ts';
import { reach, type Unreached } from './reach.ts';
import type { SessionStatus } from './wire.ts';

export async function readStatus(name: string): Promise<SessionStatus | Unreached> {
  let status: SessionStatus | undefined;
  const unreached = await reach(name, {
    request: () => ({ do: 'status' }),
    onReply: (reply) => {
      status = reply.status;
    },
  });
  return unreached ?? status ?? { problem: 'lost' };
}

export async function requireStatus(name: string): Promise<SessionStatus> {
  const found = await readStatus(name);
  if ('problem' in found) throw explainProblem(name, found);
  return found;
}

function removeEnded(name: string, { record }: Unreached): void {
  removeRecord(environment.stateFolder, name, record);
  printStderr(t('The session "{name}" was no longer running. Its record has been removed.', { name }), 'yellow');
}

function formatStatus({ name, state, target, watch, background, version, link }: SessionStatus): string {
  const states = {
    connecting: t('connecting'),
    ready: t('connected'),
    failed: t('failed'),
    closed: t('disconnected'),
    waiting: t('waits for an answer'),
  };
  const facts = [
    states[state],
    watch && t('watching'),
    !background && t('opened in the page'),
    version !== environment.version && `mcp-inspect ${version}`,
  ];
  return `${styled(name, 'bold')}  ${printable(`${facts.filter(Boolean).join(' · ')}\n  ${target}\n  ${link}`)}`;
}

export async function listSessions({ json }: { json?: boolean }): Promise<void> {
  const names = listSessionNames(environment.stateFolder);
  const all = await Promise.all(names.map(async (name) => ({ name, found: await readStatus(name) })));
  const sessions: SessionStatus[] = [];
  for (const { name, found } of all) {
    if (!('problem' in found)) sessions.push(found);
    else if (found.problem === 'ended') removeEnded(name, found);
    else if (found.problem !== 'missing') printStderr(describeProblem(name, found), 'yellow');
  }
  if (json) printJson(JSON.stringify({ sessions }));
  else if (sessions.length > 0) print(sessions.map(formatStatus).join('\n'));
  else printStderr(t('No session is running. To start one, run: mcp-inspect session start NAME -- TARGET'), 'dim');
}

/** Also stops a session of another release. */
export async function stopSession(name: string): Promise<void> {
  const unreached = await reach(name, { request: () => ({ do: 'stop' }), onReply: () => {} });
  if (unreached?.problem === 'ended') removeEnded(name, unreached);
  else if (unreached) throw explainProblem(name, unreached);
  else printStderr(t('Stopped the session "{name}".', { name }), 'dim');
}
