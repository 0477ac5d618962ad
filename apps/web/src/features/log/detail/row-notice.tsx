import { ERROR_MEANINGS } from '@mcp-inspect/protocol/spec';
import type { Exchange } from '@mcp-inspect/trace/view/exchange-queries';
import { Notice } from '../../../ui/notice.tsx';
import { remarkOn, statusOf } from '../labels.ts';

function explain({ row, reply, failure, progress }: Exchange): string | undefined {
  const stated = remarkOn(row)?.full ?? reply?.verdict.fault?.message ?? failure?.message;
  if (stated) return stated;
  if (row.status === 'late') return 'The reply came after the timeout. A host would have given up.';
  if (row.status === 'error' && reply) return ERROR_MEANINGS[Number.parseInt(row.outcome ?? '', 10)];
  if (row.status !== 'pending') return undefined;
  return progress?.message ? `Waiting for the reply: ${progress.message}` : 'Waiting for the reply.';
}

/** Why a row has its status. */
export function RowNotice({ exchange }: { exchange: Exchange }) {
  const text = explain(exchange);
  return text && <Notice tone={statusOf(exchange.row)?.tone}>{text}</Notice>;
}
