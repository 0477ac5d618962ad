import { asNumber, asString } from '@mcp-inspect/json/plain';
import { clip } from '@mcp-inspect/json/text';
import type { Message } from '@mcp-inspect/protocol/message';
import type { Observer } from '@mcp-inspect/trace/conversation';
import { describeEvent, describeMessage, describeTask } from '@mcp-inspect/trace/log/describe';
import type { Placement } from '@mcp-inspect/trace/log/exchanges';
import { SecondStart } from './second-start.ts';
import { remark, showStatus } from './terminal.ts';

function describeProgress({ params }: Message): string {
  const [progress = 0, total] = [asNumber(params.progress), asNumber(params.total)];
  return `${total ? `${Math.round((progress / total) * 100)}%` : progress} ${asString(params.message) ?? ''}`;
}

function narrateMessage({ message, request }: Placement): void {
  const task = describeTask(message);
  if (task) showStatus(task);
  if (message.method === 'notifications/progress') showStatus(describeProgress(message));
  else if (message.method === 'notifications/message') remark(`[log] ${describeMessage(message)}`);
  else if (!message.method && !request) remark(`A frame that answers no request: ${clip(message.text)}`, 'yellow');
}

/** Tells on stderr what happens beside a headless command's result. */
export function narrator(): Observer {
  const secondStart = new SecondStart();
  return (event, placements) => {
    secondStart.follow(event);
    if (event.type === 'frame') {
      if (event.from === 'server') placements.forEach(narrateMessage);
    } else if (event.type === 'stderr') {
      if (!event.probe) secondStart.tell(event.text);
    } else if (event.type === 'stdout') {
      secondStart.tell(`[stdout, not JSON-RPC] ${clip(event.text, 2000)}`, 'yellow');
    } else if (
      event.type === 'note' ||
      (event.type === 'auth' && event.step === 'token') ||
      (event.type === 'connect' && event.reason)
    ) {
      remark(describeEvent(event), 'dim');
    }
  };
}
