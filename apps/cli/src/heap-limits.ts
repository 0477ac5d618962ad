import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

const MAX_YOUNG_BYTES = 16_000_000;

/**
 * Under heavy traffic, Node 24 grows V8's young generation to 128 MB, lets the old one fill with garbage to four times
 * its live size, and keeps that memory. Maximum sizes can be set only before Node starts, so this limits the growth.
 */
export function limitHeapGrowth(): void {
  const collections = new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
    if (!young || young.space_size < MAX_YOUNG_BYTES) return;
    setFlagsFromString('--semi-space-growth-factor=1');
    setFlagsFromString('--heap-growing-percent=50');
    collections.disconnect();
  });
  collections.observe({ entryTypes: ['gc'] });
}
