import { t, translate } from '@mcp-inspect/i18n/translate';
import { asNumber, asString, clip } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import type { Observer, Placement, TraceEvent } from '@mcp-inspect/trace';
import { describeEvent, describeMessage, describeTask } from '@mcp-inspect/trace';
import type { OutputOptions } from './bounds.ts';
import { ServerOutput } from './server-output.ts';
import { StartupOutput } from './startup-output.ts';
import { printStderr, showStatus } from './terminal.ts';

function describeProgress({ params }: Message): string {
  const [progress = 0, total] = [asNumber(params.progress), asNumber(params.total)];
  return `${total ? `${Math.round((progress / total) * 100)}%` : progress} ${asString(params.message) ?? ''}`;
}

function reportMessage({ message, request }: Placement, output: ServerOutput, quiet: boolean | undefined): void {
  const task = describeTask(message);
  if (task) showStatus(translate(task));
  if (message.method === 'notifications/progress') showStatus(describeProgress(message));
  else if (message.method === 'notifications/message') output.print(`[log] ${translate(describeMessage(message))}`);
  else if (!message.method && !request)
    output.print(t('A frame that answers no request: {text}', { text: clip(message.text) }), 'yellow');
  // The server has answered, so what it printed before does not explain a later crash or timeout.
  else if (quiet && request) output.forget();
}

/**
 * Retries are printed only if the connection then succeeds. Otherwise they would look like the cause of the failure.
 */
const isRetry = (event: TraceEvent) =>
  (event.type === 'note' && event.textCoded?.code === 'negotiation.plainer-capabilities') ||
  (event.type === 'connect' && event.reasonCoded?.code === 'negotiation.post-refused');

const isFailure = (event: TraceEvent) =>
  (event.type === 'close' || event.type === 'abandon') && !!event.failure && event.failure.kind !== 'cancelled';

/** With `--quiet`, the server's last lines are printed for this many failures. `exercise` may cause hundreds. */
const MAX_QUIET_FAILURES = 3;

/** `end` prints the last lines of a flood, if the connection has not closed before. */
export type EventReporter = Observer & { end(): void };

/** Reports progress, logs and the server's own output on stderr while a headless command runs. */
export function createEventReporter(options: OutputOptions = {}): EventReporter {
  const { quiet } = options;
  const output = new ServerOutput(options);
  const startupOutput = new StartupOutput(output.print);
  let retries: TraceEvent[] = [];
  let [failures, isConnecting] = [0, false];
  const end = () => (quiet ? output.forget() : output.flush());
  const report: Observer = (event, placements) => {
    startupOutput.follow(event);
    if (event.type === 'connect' || event.type === 'ready' || event.type === 'close')
      isConnecting = event.type === 'connect';
    // While connecting, a request that is given up is only the version check.
    if (isFailure(event) && !isConnecting && (!quiet || ++failures <= MAX_QUIET_FAILURES)) output.flush();
    else if (event.type === 'close') end();
    if (isRetry(event)) retries.push(event);
    else if (event.type === 'ready' || event.type === 'close') {
      if (event.type === 'ready' && !quiet)
        for (const retry of retries) printStderr(translate(describeEvent(retry)), 'dim');
      retries = [];
    } else if (event.type === 'frame') {
      if (event.from === 'server') for (const placement of placements) reportMessage(placement, output, quiet);
    } else if (event.type === 'stderr') {
      if (!event.probe) startupOutput.print(event.text);
    } else if (event.type === 'stdout') {
      startupOutput.print(t('[stdout, not JSON-RPC] {text}', { text: clip(event.text, 2000) }), 'yellow');
    } else if (
      event.type === 'note' ||
      (!quiet && ((event.type === 'auth' && event.step === 'token') || (event.type === 'connect' && event.reason)))
    ) {
      printStderr(translate(describeEvent(event)), 'dim');
    }
  };
  return Object.assign(report, { end });
}
