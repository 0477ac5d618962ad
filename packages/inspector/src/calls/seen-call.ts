import type { RecordedCall } from '@mcp-inspect/calls';
import { reusableParams } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import { compact, parsePlain, stringAt } from '@mcp-inspect/json';
import type { TraceView } from '@mcp-inspect/trace';
import { exchange, valueText } from '@mcp-inspect/trace';
import type { CallSource } from './calls-contract.ts';
import { recordedAnswers } from './seen-answers.ts';

const MAX_REQUESTS_SEARCHED = 50;

function requestAt(view: TraceView, row: number): RecordedCall {
  const { rows } = view.conversation;
  const { message } = view.entries.load(rows.delivered(row));
  if (message?.kind !== 'request' || !message.method || rows.from(row) !== 'client' || !parsePlain(message.text))
    throw new UserError(msg('saved.not-a-request', 'Only a request that the client sent can be saved.'));
  const params = reusableParams(message.text);
  return { method: message.method, params: params && compact(params) };
}

function latestRowOf(view: TraceView, { method, params }: RecordedCall): number | undefined {
  const { rows } = view.conversation;
  const name = stringAt(params, ['name']) ?? stringAt(params, ['uri']);
  for (let row = rows.count, left = MAX_REQUESTS_SEARCHED; row > 0 && left > 0; row--) {
    if (rows.method(row) !== method || rows.name(row) !== name || rows.kind(row) !== 'request') continue;
    if (rows.from(row) === 'client' && requestAt(view, row).params === params) return row;
    left--;
  }
  return undefined;
}

/** Reads only the trace, so it also works for a tap or an opened file. */
export function recordedCall(view: TraceView, from: CallSource): RecordedCall {
  const request =
    'row' in from ? requestAt(view, from.row) : { method: from.method, params: from.params && compact(from.params) };
  const row = 'row' in from ? from.row : from.withReply && latestRowOf(view, request);
  const ending = row ? exchange(view, { row })?.reply : undefined;
  const asked = { ...request, answers: row ? recordedAnswers(view, row) : [] };
  if (!ending || ending.verdict.fault) return asked;
  const { status, path } = ending.verdict;
  return { ...asked, reply: { status, value: valueText(view, { ...ending, path }) ?? undefined } };
}
