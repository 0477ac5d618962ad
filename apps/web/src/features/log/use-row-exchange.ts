import { useState } from 'react';
import { useLiveQuery, useQuery } from '../../data/use-query.ts';

/** A row's exchange, which may be large. It is fetched again only when the row has gained an entry. */
export function useRowExchange(row: number | undefined) {
  const params = row ? { row } : undefined;
  const length = useLiveQuery('rowLength', params).data ?? 0;
  const [version, setVersion] = useState('');
  const query = useQuery('exchange', params, version);
  const isOutdated = query.data !== undefined && length > (query.data?.row.entryCount ?? 0);
  if (isOutdated && version !== `${row} ${length}`) setVersion(`${row} ${length}`);
  return query;
}
