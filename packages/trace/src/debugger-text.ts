// What the page and the terminal say about a debugger.
import { formatDuration, msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { Debugger } from './debugger.ts';

function describeGuess({ runtime, source }: Debugger): Translatable {
  const name = runtime === 'node' ? 'Node' : 'Python';
  if (source === 'command')
    return msg('debugger.guess-command', 'The server may have a {name} debugger. This is a guess from its command.', {
      name,
    });
  return source === 'variable'
    ? msg('debugger.guess-variable', 'The server may have a {name} debugger. This is a guess from its variables.', {
        name,
      })
    : msg('debugger.guess-output', 'The server may have a {name} debugger. This is a guess from its output.', { name });
}

function describeState(found: Debugger): Translatable {
  const port = found.port === undefined ? undefined : { port: String(found.port) };
  switch (found.state) {
    case 'guessed':
      return describeGuess(found);
    case 'started':
      return port
        ? msg('debugger.debugpy-port', 'The command runs the server under debugpy, on port {port}.', port)
        : msg('debugger.debugpy', 'The command runs the server under debugpy.');
    case 'listening':
      return port
        ? msg('debugger.listening-port', 'Node listens for a debugger on port {port}.', port)
        : msg('debugger.listening', 'Node listens for a debugger, at the address that it printed.');
    case 'attached':
      return msg('debugger.attached', 'A debugger is attached to Node.');
    case 'detached':
      return msg('debugger.detached', 'A debugger has detached from Node. You can attach again.');
    case 'ended':
      return msg('debugger.ended', "The server's code has ended. Node exits when you detach the debugger.");
    case 'failed':
      return msg(
        'debugger.failed',
        'Node could not open its debugging port. Another process may be using it, such as npm or npx if `NODE_OPTIONS` is set. Give `--inspect=PORT` with a free port to `node` itself.',
      );
  }
}

export function describeDebugger(found: Debugger): Translatable {
  const isWaiting = found.waitsAtStart && ['started', 'listening', 'attached'].includes(found.state);
  if (!isWaiting) return describeState(found);
  return sentences(
    describeState(found),
    msg('debugger.waits-at-start', 'The server starts only when a debugger is attached and lets it run.'),
  );
}

/** `givenMs` is the timeout that the user chose, if any. */
export function describeDebuggerTimeout(found: Debugger, givenMs: number | undefined): Translatable {
  if (givenMs)
    return msg('debugger.timeout-applies', 'Your timeout of {duration} still applies, also at a breakpoint.', {
      duration: formatDuration(givenMs),
    });
  return givenMs === undefined && found.runtime === 'node' && !found.waitsAtStart
    ? msg('debugger.no-timeout-while-attached', 'Calls do not time out while a debugger is attached.')
    : msg('debugger.no-timeout', 'Calls do not time out.');
}
