import type { EntrySummary } from '@mcp-inspect/trace/view/entry-reader';
import type { Exchange } from '@mcp-inspect/trace/view/exchange-queries';
import { entryKey } from '../log-state.ts';

export type Part = 'Request' | 'Message' | 'Response' | 'HTTP' | 'Others';

function partOf(entry: EntrySummary, index: number, { row, reply }: Exchange): Part {
  if (entry.type.startsWith('http-')) return 'HTTP';
  if (row.kind === 'stderr' && row.entryCount > 1) return 'Others';
  if (index === 0) return row.kind === 'request' ? 'Request' : 'Message';
  return reply && entryKey(reply) === entryKey(entry) ? 'Response' : 'Others';
}

/** A row's entries under the tabs of its detail, in their order; a tab with none is left out. */
export function splitIntoParts(exchange: Exchange): Map<Part, EntrySummary[]> {
  const order: Part[] = ['Request', 'Message', 'Response', 'HTTP', 'Others'];
  const inPart = (part: Part) => exchange.entries.filter((entry, index) => partOf(entry, index, exchange) === part);
  return new Map(order.map((part) => [part, inPart(part)] as const).filter(([, entries]) => entries.length > 0));
}
