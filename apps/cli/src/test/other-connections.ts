import { join, parse } from 'node:path';
import { translate } from '@mcp-inspect/i18n/translate';
import type { ServerSession } from '@mcp-inspect/inspector';
import { openTraceWriter } from '../headless/headless.ts';
import type { OutputOptions } from '../output/bounds.ts';
import { createEventReporter } from '../output/event-reporter.ts';
import { printStderr } from '../output/terminal.ts';

/** A trace holds one connection at a time, so `run.jsonl` gets `run.second.jsonl` beside it. */
function tracePathOf(trace: string, connection: string): string {
  const { dir, name, ext } = parse(trace);
  return join(dir, `${name}.${connection}${ext}`);
}

/** Makes a session for the calls that name this connection. It closes with `first`. */
export function openOtherConnection(
  first: ServerSession,
  name: string,
  { trace, quiet, full }: OutputOptions,
): ServerSession {
  const writer = trace ? openTraceWriter(tracePathOf(trace, name), first.client.target) : undefined;
  const other = first.another(writer);
  other.client.conversation.observe(createEventReporter({ quiet, full }));
  first.beforeClose.push(async () => {
    await other.close();
    if (writer?.problem) printStderr(translate(writer.problem), 'red');
  });
  return other;
}
