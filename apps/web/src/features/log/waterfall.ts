import type { Row } from '@mcp-inspect/trace';

/** The maximum drawn length of an idle gap, as a fraction of the total busy time. */
const MAX_GAP_FRACTION = 0.04;

export const endTimeOf = (row: Row): number => row.t + (row.durationMs ?? 0);

/**
 * Maps a time to 0–1 on an axis that spans these rows. Idle gaps are shortened. Otherwise, after a minute
 * without calls, every bar would be too narrow to see.
 */
export function timeAxis(rows: Row[]): (t: number) => number {
  const points = [...new Set(rows.flatMap((row) => [row.t, endTimeOf(row)]))].sort((a, b) => a - b);
  const spans = points.slice(1).map((to, index) => {
    const from = points[index] as number;
    return { from, length: to - from, busy: rows.some((row) => row.t <= from && endTimeOf(row) >= to) };
  });
  const busyTime = spans.reduce((sum, { length, busy }) => (busy ? sum + length : sum), 0);
  const longestGap = busyTime * MAX_GAP_FRACTION || Number.POSITIVE_INFINITY;
  const distanceTo = (t: number) =>
    spans.reduce((sum, { from, length, busy }) => {
      const passed = Math.max(0, Math.min(1, (t - from) / length));
      return sum + passed * (busy ? length : Math.min(length, longestGap));
    }, 0);
  const totalDistance = distanceTo(Number.POSITIVE_INFINITY) || 1;
  return (t) => distanceTo(t) / totalDistance;
}
