import { useRef } from 'react';
import { useSessionValue } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';

/** Refetches a row only until it has ended, because fetching a large reply again is slow. */
export function useExchange(row: number | undefined) {
  const refetchState = useRef({ settledRow: 0, lastSeq: 0 }).current;
  const version = useSessionValue(({ overview }) => {
    if (row && row !== refetchState.settledRow) refetchState.lastSeq = overview.lastSeq;
    return refetchState.lastSeq;
  });
  const query = useQuery('exchange', row ? { row } : undefined, version);
  const status = query.data?.row.status;
  const mayGetReply = status === 'timed out' || (status === 'cancelled' && !query.data?.afterCancel);
  refetchState.settledRow = row && status && status !== 'pending' && !mayGetReply ? row : 0;
  return query;
}
