import { resultForView } from '@mcp-inspect/apps';
import { sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import type { Exchange } from '@mcp-inspect/trace';
import { useMemo } from 'react';
import type { AppViewProps } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { useExchange } from '../result/use-exchange.ts';
import type { ToolCall } from './tool-call.ts';

/** A call that ends with no result is cancelled for the view, which would otherwise wait for ever. */
function reasonOf({ row, reply, failure }: Exchange): string | undefined {
  if (row.status === 'pending') return undefined;
  if (reply?.verdict.status === 'error') return stringAt(reply.value.text, ['message']) ?? 'error';
  return failure?.message ?? row.status;
}

function hasResult({ reply }: Exchange): boolean {
  if (!reply || reply.verdict.status === 'error' || reply.verdict.status === 'cancelled') return false;
  return !reply.verdict.fault && typeOf(reply.value.text) === 'object';
}

/** The call as far as it has come, cut from the trace's own text. */
export function useToolCall({ row, partialInput, cancelled }: AppViewProps): ToolCall {
  const exchange = useExchange(row).data;
  const reply = exchange && hasResult(exchange) ? exchange.reply : undefined;
  const { seq, member } = exchange?.delivered ?? {};
  const params = useQuery('valueText', seq === undefined ? undefined : { seq, member, path: ['params'] }).data;
  const result = useQuery(
    'valueText',
    reply && { seq: reply.seq, member: reply.member, path: reply.verdict.path },
  ).data;
  const reason = exchange && !reply ? reasonOf(exchange) : undefined;
  return useMemo(() => {
    if (params === undefined) return { partial: partialInput, cancelled: row === undefined ? cancelled : undefined };
    return {
      input: sliceAt(params ?? undefined, ['arguments']) ?? '{}',
      result: result ? resultForView(result) : undefined,
      cancelled: reason,
    };
  }, [params, result, reason, partialInput, cancelled, row]);
}
