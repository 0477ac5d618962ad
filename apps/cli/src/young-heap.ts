import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

const MAX_BYTES = 32_000_000;

/**
 * Under heavy traffic, Node 24 grows V8's young generation to 128 MB and keeps that memory. Node 20 stops at 32 MB. The
 * maximum size can be set only before Node starts, so this function stops the growth instead.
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
