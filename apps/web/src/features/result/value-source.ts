import type { Cut, JsonPath } from '@mcp-inspect/json';
import type { ValueRef } from '@mcp-inspect/trace';

/** Where the full value is in the trace, and which parts were cut from the page's copy. */
export interface ValueSource {
  ref: ValueRef;
  cuts: Cut[];
}

export function sourceAt(source: ValueSource | undefined, ...steps: JsonPath): ValueSource | undefined {
  if (!source) return undefined;
  const cuts = source.cuts
    .filter(({ path }) => steps.every((step, index) => path[index] === step))
    .map((cut) => ({ ...cut, path: cut.path.slice(steps.length) }));
  return { ref: { ...source.ref, path: [...source.ref.path, ...steps] }, cuts };
}

export const isTruncated = (source: ValueSource | undefined): source is ValueSource & { cuts: [Cut] } =>
  Boolean(source?.cuts.length);
