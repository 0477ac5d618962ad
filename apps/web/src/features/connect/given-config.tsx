import type { ParamsOf } from '@mcp-inspect/inspector/contract';
import { call } from '../../data/backend.ts';
import { useAsyncQuery } from '../../data/use-query.ts';
import { Notice } from '../../ui/notice.tsx';
import { ConfigCard } from './config-card.tsx';

/** A config that was pasted or dropped. */
export function GivenConfig({ source, onStarted }: { source: ParamsOf<'readPasted'>; onStarted(): void }) {
  // Return the source with the result, so that a click starts the server shown even while the user types.
  const { latest: read, error } = useAsyncQuery(JSON.stringify(source), async () => ({
    source,
    config: await call('readPasted', source),
  }));
  if (error) return <Notice tone="bad">{error}</Notice>;
  return read ? <ConfigCard {...read} onStarted={onStarted} /> : null;
}
