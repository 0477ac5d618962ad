// How a stdio tap starts its server, and how a host ends it.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { describeSpawnError, processStart, serverEnvironment, startTree } from '@mcp-inspect/client';
import { msg, sentences } from '@mcp-inspect/i18n';
import { type CommandTarget, createFailure, type Failure, failureText, withCause } from '@mcp-inspect/protocol';
import type { Recorder } from '@mcp-inspect/trace';

const IS_WINDOWS = process.platform === 'win32';
export const ENDING_SIGNALS: NodeJS.Signals[] = IS_WINDOWS
  ? ['SIGINT', 'SIGBREAK', 'SIGHUP']
  : ['SIGINT', 'SIGTERM', 'SIGQUIT'];
export const SIGNALS: NodeJS.Signals[] = IS_WINDOWS
  ? ENDING_SIGNALS
  : [...ENDING_SIGNALS, 'SIGHUP', 'SIGUSR1', 'SIGUSR2'];
/** OpenCode sends SIGTERM to the server before it ends the tap. So a tap waits this long to see if the host leaves too. */
export const HOST_GRACE_MS = 500;
/** How a shell or a launcher such as uv reports SIGTERM. */
const TERMINATED_CODE = 143;

export const HOST_ENDED = createFailure(
  'cancelled',
  msg('tap.host-ended', 'The host ended the session before the reply.'),
);
export const HOST_LEAVING = msg('breakpoint.host-leaving', 'The host is ending the session.');
export const SERVER_ENDED = msg('breakpoint.server-ended', 'The server has ended.');
const USE_ABSOLUTE_PATH = msg(
  'tap.use-absolute-path',
  "A host's PATH differs from your terminal's, so give the command's absolute path.",
);

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export const mayBeEndedByHost = ({ code, signal }: Exit): boolean =>
  code === 0 || code === TERMINATED_CODE || signal === 'SIGTERM';

/** Begins a connection in the trace. Resolves with the server's process, or with why it could not start. */
export async function startServer(
  target: CommandTarget,
  recorder: Recorder,
): Promise<ChildProcessWithoutNullStreams | Failure> {
  recorder.record({ type: 'connect', transport: 'stdio', tap: true });
  const child = await startTree(target).catch((error) => describeSpawnError(error, target));
  if ('kind' in child)
    return child.code === 'ENOENT' ? withCause(child, sentences(failureText(child), USE_ABSOLUTE_PATH)) : child;
  recorder.record(processStart({ ...target, env: serverEnvironment(target) }, child.pid));
  return child;
}
