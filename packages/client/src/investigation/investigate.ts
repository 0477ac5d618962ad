import type { Failure } from '@mcp-inspect/protocol/failure';
import { maskMarked } from '@mcp-inspect/protocol/mask';
import type { Facts } from '@mcp-inspect/trace/facts';
import type { Session } from '../session.ts';
import { asStarted } from '../stdio/desktop.ts';
import { exitFacts, spawnFacts } from './command-facts.ts';
import { findEndpoint, pathsNear } from './endpoints.ts';

const LABELS: Record<keyof Facts, string> = {
  command: 'command',
  cwd: 'folder',
  executable: 'resolves to',
  nearMatch: 'near match',
  firstWord: 'first word',
  runner: 'would run with',
  shebang: 'interpreter',
  venv: 'virtual environment',
  missingScript: 'no such script',
  scriptFolder: 'script found from',
  tried: 'also asked',
  endpoint: 'MCP answers at',
  announced: 'MCP answers at',
  searched: 'PATH',
};

export function recordFacts({ recorder }: Session, facts: Facts): void {
  const known = (Object.keys(LABELS) as (keyof Facts)[]).filter((name) => facts[name] !== undefined);
  const summary = known.map((name) => `${LABELS[name]} ${facts[name]}`).join('; ');
  recorder.record({ type: 'investigation', text: `Looked for the cause: ${summary || 'nothing found'}`, facts });
}

async function gather(session: Session, { kind }: Failure, signal: AbortSignal): Promise<Facts | undefined> {
  const target = session.launcher?.target ?? session.target;
  if (!('url' in target)) {
    if (kind === 'spawn') return spawnFacts(asStarted(target));
    return kind === 'exited' ? exitFacts(asStarted(target)) : undefined;
  }
  if (kind !== 'http') return undefined;
  const given = new URL(target.url).pathname;
  const paths = pathsNear(given);
  // The same path may answer over the transport that was not asked for.
  const tried = [...new Set(target.transport ? [given, ...paths] : paths.filter((path) => path !== given))];
  const endpoint = await findEndpoint(session, target, tried, signal);
  return { tried: tried.map(maskMarked), endpoint: endpoint && maskMarked(endpoint) };
}

/** Records what only this machine knows about a failure, so that the trace alone can explain it. */
export async function investigate(session: Session, failure: Failure, signal: AbortSignal): Promise<void> {
  const facts = await gather(session, failure, signal);
  if (facts) recordFacts(session, facts);
}
