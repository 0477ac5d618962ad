import { t } from '@mcp-inspect/i18n/translate';
import { followEvents, perform, type ServerSession } from '@mcp-inspect/inspector';
import { compact, sliceAt, stringAt } from '@mcp-inspect/json';
import { type Message, streamStepOf } from '@mcp-inspect/protocol';
import { EXIT } from '../exit.ts';
import type { OutputOptions } from './bounds.ts';
import { printOutcome } from './outcome.ts';
import { print, printable, printJson, printStderr, showStatus } from './terminal.ts';

function printStep(message: Message, json: boolean | undefined): void {
  const step = streamStepOf(message);
  if (!step) return;
  const params = compact(sliceAt(message.text, ['params']) ?? '{}');
  const [cursor = 'null', error = ''] = ['cursor', 'error'].map((key) => sliceAt(params, [key]));
  if (step === 'event') {
    const labels = ['timestamp', 'name', 'eventId'].map((key) => stringAt(params, [key]) ?? '?');
    if (json) printJson(params);
    else print(printable([...labels, sliceAt(params, ['data']) ?? '?'].join('  ').replace(/[\r\n]/g, ' ')));
  } else if (step === 'heartbeat') showStatus(t('Heartbeat at cursor {cursor}.', { cursor }));
  else if (step === 'error') printStderr(t('The server reports an error and goes on: {error}', { error }), 'yellow');
  else if (step === 'terminated') printStderr(t('The server ended the subscription: {error}', { error }), 'red');
  else if (message.params.truncated === true)
    printStderr(t('Events may have been skipped. The stream goes on from cursor {cursor}.', { cursor }), 'yellow');
  else printStderr(t('Listening from cursor {cursor}. Ctrl-C stops.', { cursor }), 'dim');
}

/** Prints a stream's events as they come, until it ends. Returns the exit code. */
export async function printEventStream(
  session: ServerSession,
  params: string | undefined,
  options: OutputOptions,
): Promise<number> {
  session.client.conversation.observe((_event, placements) => {
    for (const { message } of placements) printStep(message, options.json);
  });
  const outcome = await perform(followEvents, session, { params });
  return outcome.termination ? EXIT.answer : printOutcome('events/stream', outcome, options);
}
