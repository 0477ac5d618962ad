import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { type Debugger, describeDebugger, describeDebuggerTimeout, mayPause } from '@mcp-inspect/trace';
import { printStderr } from './terminal.ts';

function howToAttach({ runtime, port }: Debugger): string | undefined {
  if (port === undefined) return undefined;
  const address = `127.0.0.1:${port}`;
  return runtime === 'node'
    ? t(
        'To attach, add {address} under Configure in chrome://inspect, or run "Debug: Attach to Node Process" in VS Code.',
        { address },
      )
    : t('To attach in VS Code, add the configuration "Python Debugger: Remote Attach" for {address}, and start it.', {
        address,
      });
}

export function printDebugger(found: Debugger, givenTimeoutMs: number | undefined): void {
  printStderr(translate(describeDebugger(found)), 'yellow');
  if (!mayPause(found)) return;
  printStderr(
    joinSentences(translate(describeDebuggerTimeout(found, givenTimeoutMs)), t('Slow calls are not reported.')),
    'yellow',
  );
  const steps = howToAttach(found);
  if (steps) printStderr(steps, 'yellow');
}
