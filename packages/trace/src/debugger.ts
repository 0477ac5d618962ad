import type { EventOf, TraceEvent } from './events.ts';

/** A debugger in the server's process, as far as its command line, its variables and its output show. */
export interface Debugger {
  runtime: 'node' | 'python';
  /**
   * Only Node prints what its debugger does. `guessed` is a hint that nothing has confirmed, `started` is a command
   * that runs debugpy, and `ended` is a program that has finished but waits for its debugger to leave.
   */
  state: 'guessed' | 'started' | 'listening' | 'attached' | 'detached' | 'ended' | 'failed';
  source: 'command' | 'variable' | 'output';
  /** Known only if the debugger listens on 127.0.0.1 or localhost. */
  port?: number;
  /** The program does not run until a debugger attaches. Undefined if only Node's output told of the debugger. */
  waitsAtStart?: boolean;
  /** It connects to the editor, so there is nothing to attach to. */
  connectsOut?: boolean;
}

const NODE_FLAG = /^--inspect(-brk|-wait)?(=|$)/;
const NODE_LINES: [RegExp, Debugger['state']][] = [
  [/^Debugger listening on ws:\/\/([^/\s]+)\//, 'listening'],
  [/^Debugger attached\.$/, 'attached'],
  [/^Debugger ending on ws:/, 'detached'],
  [/^Waiting for the debugger to disconnect\.\.\.$/, 'ended'],
  [/^Starting inspector on \S+ failed/, 'failed'],
];
/** debugpy is built on pydevd, which warns like this when it is imported, even if it then never listens. */
const PYDEVD_LINE = /^[\d.]+s - Debugger warning: /;

/** Whether Node printed this line about its debugger. An address in it is not the server's. */
export const isDebuggerLine = (line: string): boolean => NODE_LINES.some(([pattern]) => pattern.test(line));

function loopbackPort(address = ''): number | undefined {
  const port = Number(/^(?:(?:127\.0\.0\.1|localhost):)?(\d{1,5})$/.exec(address)?.[1]);
  return port > 0 && port < 65_536 ? port : undefined;
}

function nodeGuess(words: string[], source: Debugger['source']): Debugger | undefined {
  const flag = words.map((word) => NODE_FLAG.exec(word)).find(Boolean);
  return flag ? { runtime: 'node', state: 'guessed', source, waitsAtStart: flag[1] !== undefined } : undefined;
}

function readStart({ command, args, env }: EventOf<'process-start'>): Debugger | undefined {
  const words = [command, ...args];
  const at = words.findLastIndex((word) => /(^|^-m|[/\\])debugpy(\.exe)?$/.test(word));
  const options = at < 0 ? [] : words.slice(at + 1);
  const mode = options.findIndex((word) => word === '--listen' || word === '--connect');
  if (mode >= 0) {
    const how = options[mode] === '--listen' ? { port: loopbackPort(options[mode + 1]) } : { connectsOut: true };
    const waitsAtStart = options.includes('--wait-for-client');
    return { runtime: 'python', state: 'started', source: 'command', waitsAtStart, ...how };
  }
  if (env.PYTHONBREAKPOINT?.startsWith('debugpy.')) return { runtime: 'python', state: 'guessed', source: 'variable' };
  // What follows the script's name is for the script.
  const script = /(^|[/\\])node(\.exe)?$/.test(command) ? args.findIndex((word) => /\.[cm]?[jt]s$/.test(word)) : -1;
  return (
    nodeGuess(script < 0 ? args : args.slice(0, script), 'command') ??
    nodeGuess(env.NODE_OPTIONS?.split(/\s+/) ?? [], 'variable')
  );
}

function readLine(line: string, known: Debugger | undefined): Debugger | undefined {
  for (const [pattern, state] of NODE_LINES) {
    const match = pattern.exec(line);
    if (!match) continue;
    // A child process inherits the flag, and prints on the same stderr.
    if (known?.state === 'attached' && (state === 'listening' || state === 'failed')) return known;
    const next: Debugger = { ...(known?.runtime === 'node' && known), runtime: 'node', state, source: 'output' };
    if (state === 'listening') next.port = loopbackPort(match[1]);
    return next;
  }
  return known ?? (PYDEVD_LINE.test(line) ? { runtime: 'python', state: 'guessed', source: 'output' } : undefined);
}

/** The debugger of the running process after this event. It is the same object if nothing changed. */
export function followDebugger(known: Debugger | undefined, event: TraceEvent): Debugger | undefined {
  if (event.type === 'process-start') return readStart(event);
  if (event.type === 'process-exit') return undefined;
  if (event.type === 'stderr') return readLine(event.text, known);
  if (!known || event.type !== 'frame' || event.from !== 'server') return known;
  // Node announces its debugger before it runs any code, so the flag meant something else.
  if (known.runtime === 'node' && known.state === 'guessed') return undefined;
  // The server still speaks, so it was a child process that ended.
  if (known.state === 'ended') return { ...known, state: 'attached' };
  return known.waitsAtStart === false ? known : { ...known, waitsAtStart: false };
}

/** Whether the server has a debugger that can pause it, so that a slow call is no fault. */
export const mayPause = (found: Debugger | undefined): boolean => found !== undefined && found.state !== 'failed';

/** Whether it may be paused right now. Node says who attaches, so with nobody attached its silence is a hang. */
export function mayBePausedNow(found: Debugger | undefined): boolean {
  const isUnattended = found?.state === 'listening' || found?.state === 'detached';
  return mayPause(found) && !(isUnattended && found.waitsAtStart === false);
}
