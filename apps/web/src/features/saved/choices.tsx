import type { Leaf } from '@mcp-inspect/calls/leaves';
import type { ReactNode } from 'react';

interface ChoicesProps<Item> {
  legend: string;
  items: Item[];
  describe(item: Item): ReactNode;
  onChange(items: Item[]): void;
}

/** Parts of a proposal to take or leave. */
export function Choices<Item extends Leaf>({ legend, items, describe, onChange }: ChoicesProps<Item>) {
  if (items.length === 0) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{legend}</legend>
      <div className="max-h-44 overflow-y-auto rounded-md border py-0.5">
        {items.map((item, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a result may repeat a key, and the list never changes
          <label key={at} className="flex h-6 items-center gap-2 px-2 font-mono text-xs hover:bg-hover">
            <input
              type="checkbox"
              checked={item.chosen}
              onChange={() => onChange(items.with(at, { ...item, chosen: !item.chosen }))}
            />
            <span className="truncate">{describe(item)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
