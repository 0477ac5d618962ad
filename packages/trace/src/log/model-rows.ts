// An exchange with a model's provider is one row. It does not end with the server's connection, as other rows do.
import { formatDuration, msg, sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { createFailure, type Failure, type Status } from '@mcp-inspect/protocol';
import type { EventOf } from '../events.ts';
import type { ModelFailure } from '../model-events.ts';
import type { RowTable } from './row-table.ts';

export type ModelEvent = EventOf<'model-request' | 'model-response' | 'model-body' | 'model-retry' | 'model-end'>;

function endStatus(failure: ModelFailure | undefined): Status {
  if (!failure) return 'ok';
  if (failure.code === 'cancelled') return 'cancelled';
  return failure.code === 'stream-stalled' ? 'timed out' : 'error';
}

export function addModelEvent(rows: RowTable, event: ModelEvent): void {
  if (event.type === 'model-request') {
    const row = rows.addRow({ kind: 'model', from: 'client', method: 'model', name: event.model }, event);
    rows.setStatus(row, 'pending');
    return;
  }
  const row = rows.rowOf(event.request);
  if (!row || rows.kind(row) !== 'model') {
    rows.addRow({ kind: 'model' }, event);
    return;
  }
  rows.addEntry(row, event);
  if (event.type === 'model-end') rows.end(row, endStatus(event.failure), event.t);
}

/** The cause, then the fix. */
export const modelFailureText = ({ cause, fix }: ModelFailure): Translatable => sentences(cause, fix);

export const asFailure = ({ code, cause, fix, status }: ModelFailure): Failure =>
  createFailure(code === 'cancelled' ? 'cancelled' : 'http', cause, { advice: fix, status });

export const describeModelRetry = ({ failure, delayMs }: EventOf<'model-retry'>): Translatable =>
  sentences(failure.cause, msg('log.model-retry', 'Trying again in {delay}.', { delay: formatDuration(delayMs) }));

export function describeModelEnd({ failure, calls = [], usage }: EventOf<'model-end'>): Translatable {
  if (failure) return modelFailureText(failure);
  return sentences(
    calls.length > 0
      ? msg('log.model-called', 'Called {tools}.', { tools: calls })
      : msg('log.model-answered', 'Answered.'),
    usage?.input !== undefined &&
      usage.output !== undefined &&
      msg('log.model-tokens', 'Tokens: {input, number} in, {output, number} out.', {
        input: usage.input,
        output: usage.output,
      }),
  );
}

/** The request's body is too long and too much like the last one to tell rows apart. */
export const summarizeModelRequest = ({ unsent, url }: EventOf<'model-request'>): Translatable =>
  unsent ? msg('log.model-unsent', 'Not sent.') : verbatim(`POST ${url}`);
