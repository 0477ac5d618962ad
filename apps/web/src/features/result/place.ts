import type { Cut } from '@mcp-inspect/json/abridge';
import type { JsonPath } from '@mcp-inspect/json/path';
import type { ValueRef } from '@mcp-inspect/trace/view/large-value-queries';

/** Where the whole of a shown value is in the trace, and what was cut from the page's copy of it. */
export interface Place {
  ref: ValueRef;
  cuts: Cut[];
}

export function within(place: Place | undefined, ...steps: JsonPath): Place | undefined {
  if (!place) return undefined;
  const cuts = place.cuts
    .filter(({ path }) => steps.every((step, index) => path[index] === step))
    .map((cut) => ({ ...cut, path: cut.path.slice(steps.length) }));
  return { ref: { ...place.ref, path: [...place.ref.path, ...steps] }, cuts };
}

export const isCut = (place: Place | undefined): place is Place & { cuts: [Cut] } => Boolean(place?.cuts.length);
