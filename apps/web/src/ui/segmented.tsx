import { useId } from 'react';

interface SegmentedProps<Value extends string> {
  label: string;
  options: readonly Value[];
  /** The text of each option. Leave it out only if the values are names that are never translated. */
  labels?: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

/** A switch between a few views. It uses native radio buttons, so the arrow keys work. */
export function Segmented<Value extends string>({ label, options, labels, value, onChange }: SegmentedProps<Value>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="inline-flex shrink-0 rounded-md bg-hover p-0.5">
      {options.map((option) => (
        <label
          key={option}
          className="relative rounded px-2 text-xs/5 font-medium whitespace-nowrap text-muted hover:text-ink has-checked:bg-surface has-checked:text-ink has-checked:ring has-checked:ring-edge/60 has-focus-visible:outline-2 has-focus-visible:outline-accent"
        >
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {labels?.[option] ?? option}
        </label>
      ))}
    </div>
  );
}
