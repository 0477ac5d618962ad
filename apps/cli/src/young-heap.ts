import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

const MAX_BYTES = 32_000_000;

/**
 * Under a flood, Node 24 grows its young generation to 128 MB and keeps it; Node 20 stops at 32. The size can be set
 * only before Node starts, but the growth can be stopped later.
 */
export function limitYoungHeap(): void {
  const collections = new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
    if (!young || young.space_size < MAX_BYTES) return;
    setFlagsFromString('--semi-space-growth-factor=1');
    collections.disconnect();
  });
  collections.observe({ entryTypes: ['gc'] });
}
