import { t, translate } from '@mcp-inspect/i18n/translate';
import { asNumber, asString, clip } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import type { Observer, Placement, TraceEvent } from '@mcp-inspect/trace';
import { describeEvent, describeMessage, describeTask } from '@mcp-inspect/trace';
import { StartupOutput } from './startup-output.ts';
import { printStderr, showStatus } from './terminal.ts';

function describeProgress({ params }: Message): string {
  const [progress = 0, total] = [asNumber(params.progress), asNumber(params.total)];
  return `${total ? `${Math.round((progress / total) * 100)}%` : progress} ${asString(params.message) ?? ''}`;
}

function reportMessage({ message, request }: Placement): void {
  const task = describeTask(message);
  if (task) showStatus(translate(task));
  if (message.method === 'notifications/progress') showStatus(describeProgress(message));
  else if (message.method === 'notifications/message') printStderr(`[log] ${translate(describeMessage(message))}`);
  else if (!message.method && !request)
    printStderr(t('A frame that answers no request: {text}', { text: clip(message.text) }), 'yellow');
}

/**
 * Retries are printed only if the connection then succeeds. Otherwise they would look like the cause of the failure.
 */
const isRetry = (event: TraceEvent) =>
  (event.type === 'note' && event.textCoded?.code === 'negotiation.plainer-capabilities') ||
  (event.type === 'connect' && event.reasonCoded?.code === 'negotiation.post-refused');

/** Reports progress, logs and the server's own output on stderr while a headless command runs. */
export function createEventReporter(): Observer {
  const startupOutput = new StartupOutput();
  let retries: TraceEvent[] = [];
  return (event, placements) => {
    startupOutput.follow(event);
    if (isRetry(event)) retries.push(event);
    else if (event.type === 'ready' || event.type === 'close') {
      if (event.type === 'ready') for (const retry of retries) printStderr(translate(describeEvent(retry)), 'dim');
      retries = [];
    } else if (event.type === 'frame') {
      if (event.from === 'server') placements.forEach(reportMessage);
    } else if (event.type === 'stderr') {
      if (!event.probe) startupOutput.print(event.text);
    } else if (event.type === 'stdout') {
      startupOutput.print(t('[stdout, not JSON-RPC] {text}', { text: clip(event.text, 2000) }), 'yellow');
    } else if (
      event.type === 'note' ||
      (event.type === 'auth' && event.step === 'token') ||
      (event.type === 'connect' && event.reason)
    ) {
      printStderr(translate(describeEvent(event)), 'dim');
    }
  };
}
