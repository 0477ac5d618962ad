import type { Translatable } from '@mcp-inspect/i18n';
import { msg, sentences } from '@mcp-inspect/i18n';
import type { CommandTarget, Failure } from '@mcp-inspect/protocol';
import { isModern, maskMarkedSecrets } from '@mcp-inspect/protocol';
import type { Attempt, Facts, Recorder } from '@mcp-inspect/trace';
import { textFields } from '@mcp-inspect/trace';
import type { Session } from '../session.ts';
import { withEffectiveCwd } from '../stdio/desktop.ts';
import { exitFacts, spawnFacts, timeoutFacts } from './command-facts.ts';
import { findEndpoint, pathsNear, tryHandshake } from './endpoints.ts';

const DESCRIBE_FACT: Record<keyof Facts, (value: string) => Translatable> = {
  command: (value) => msg('investigation.command', 'Command: {value}.', { value }),
  cwd: (value) => msg('investigation.cwd', 'Working folder: {value}.', { value }),
  executable: (value) => msg('investigation.executable', 'The command runs {value}.', { value }),
  nearMatch: (value) => msg('investigation.near-match', 'A similar command exists: {value}.', { value }),
  firstWord: (value) => msg('investigation.first-word', 'The first word of the command is {value}.', { value }),
  runner: (value) => msg('investigation.runner', 'The script can be run with {value}.', { value }),
  shebang: (value) => msg('investigation.shebang', 'The #! line names {value}.', { value }),
  venv: (value) => msg('investigation.venv', 'A virtual environment was found: {value}.', { value }),
  missingScript: (value) => msg('investigation.missing-script', 'The script {value} does not exist.', { value }),
  scriptFolder: (value) => msg('investigation.script-folder', 'The script exists relative to {value}.', { value }),
  tried: (value) => msg('investigation.tried', 'Paths tried: {value}.', { value }),
  endpoint: describeEndpoint,
  announced: describeEndpoint,
  guarded: (value) => msg('investigation.guarded', '{value} answers 401.', { value }),
  challenge: (value) => msg('investigation.challenge', 'It asks for {value} credentials.', { value }),
  speaks: (value) => msg('investigation.speaks', 'With the older handshake, the server speaks {value}.', { value }),
  homeFolder: (value) => msg('investigation.home-folder', 'The folder {value} exists.', { value }),
  moduleFolder: (value) => msg('investigation.module-folder', 'The missing module is in {value}.', { value }),
  mcpVersion: (value) => msg('investigation.mcp-version', 'mcp {value} is installed.', { value }),
  fastmcpVersion: (value) => msg('investigation.fastmcp-version', 'fastmcp {value} is installed.', { value }),
  nodeVersion: (value) => msg('investigation.node-version', 'The version of Node is {value}.', { value }),
  neverRuns: (value) =>
    msg('investigation.never-runs', 'The script makes a server with {value}, and never runs it.', { value }),
  mainGuard: (value) => msg('investigation.main-guard', '{value} tests the path by which it was started.', { value }),
  urlGuard: (value) => msg('investigation.main-guard', '{value} tests the path by which it was started.', { value }),
  readsHeaders: (value) => msg('investigation.reads-headers', '{value} looks for Content-Length headers.', { value }),
  searched: (value) => msg('investigation.searched', 'Folders searched (PATH): {value}.', { value }),
};

function describeEndpoint(value: string): Translatable {
  return msg('investigation.endpoint', 'MCP answers at {value}.', { value });
}

export function recordFacts({ recorder }: Pick<Session, 'recorder'>, facts: Facts): void {
  const found = Object.entries(DESCRIBE_FACT).flatMap(([name, describe]) => {
    const fact = facts[name as keyof Facts];
    return fact === undefined ? [] : describe([fact].flat().join(', '));
  });
  const text = sentences(msg('investigation.looked', 'Looked for the cause.'), ...found);
  recorder.record({ type: 'investigation', ...textFields(text), facts });
}

/** The failures that an older server may cause when it gets a request of 2026-07-28. */
const LEGACY_SERVER_FAILURE_KINDS: Failure['kind'][] = ['refused', 'http', 'exited', 'timeout'];

async function processFacts(
  target: CommandTarget,
  kind: Failure['kind'],
  attempt: Attempt,
): Promise<Facts | undefined> {
  if (kind === 'spawn') return spawnFacts(withEffectiveCwd(target));
  if (kind === 'timeout') return timeoutFacts(target);
  return kind === 'exited' ? exitFacts(withEffectiveCwd(target), attempt) : undefined;
}

async function gather(session: Session, { kind }: Failure, signal: AbortSignal): Promise<Facts | undefined> {
  const target = session.launcher?.target ?? session.target;
  if (isModern(session.target.protocol) && LEGACY_SERVER_FAILURE_KINDS.includes(kind) && !session.launcher) {
    // A server may support both the older handshake and 2026-07-28, so this trial does not force a version.
    const trial = await tryHandshake({ ...target, protocol: undefined }, session.settings, signal);
    if (trial && !trial.failure && !isModern(trial.connection.revision)) return { speaks: trial.connection.revision };
  }
  if (!('url' in target)) return processFacts(target, kind, session.conversation.connection.attempt);
  if (kind !== 'http') return undefined;
  const given = new URL(target.url).pathname;
  const paths = pathsNear(given);
  // The same path may answer over the transport that was not asked for.
  const tried = [...new Set(target.transport ? [given, ...paths] : paths.filter((path) => path !== given))];
  const { endpoint, guarded, challenge } = await findEndpoint(session, target, tried, signal);
  return {
    tried: tried.map(maskMarkedSecrets),
    endpoint: endpoint && maskMarkedSecrets(endpoint),
    guarded: guarded && maskMarkedSecrets(guarded),
    challenge,
  };
}

/** Records local facts about a failure, such as the PATH, so that the trace can be diagnosed on any machine. */
export async function investigate(session: Session, failure: Failure, signal: AbortSignal): Promise<void> {
  const facts = await gather(session, failure, signal);
  if (facts) recordFacts(session, facts);
}

/** Like `investigate`, for a process that a tap started. */
export async function investigateProcess(
  recorder: Recorder,
  target: CommandTarget,
  { kind }: Failure,
  attempt: Attempt,
): Promise<void> {
  const facts = await processFacts(target, kind, attempt);
  if (facts) recordFacts({ recorder }, facts);
}
