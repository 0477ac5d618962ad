import { t } from '@mcp-inspect/i18n/translate';
import { type KeyboardEvent, useId, useState } from 'react';
import { useAsyncQuery } from '../../data/use-query.ts';
import { isComposing } from '../../ui/keys.ts';

const DEBOUNCE_MS = 120;

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** A list of the server's completions under a text field: `inputProps` go on the field, and `list` after it. */
export function useSuggestions(
  typed: string,
  fetchValues: ((typed: string) => Promise<string[]>) | undefined,
  onPick: (value: string) => void,
) {
  const id = useId();
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const { latest: values = [] } = useAsyncQuery(
    open ? typed : undefined,
    async (signal) => {
      // The log already shows a failed request, so just show no suggestions.
      const found = await fetchValues?.(typed).catch(() => []);
      if (!signal.aborted) setActive(-1);
      return [...new Set(found)];
    },
    { delayMs: DEBOUNCE_MS },
  );

  if (!fetchValues) return {};
  const shown = open ? values.filter((value) => value !== typed) : [];
  const pick = (value: string) => {
    onPick(value);
    setOpen(false);
    setActive(-1);
  };

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey) return event.key === 'Enter' && setOpen(false);
    if (shown.length === 0 || isComposing(event.nativeEvent)) return;
    const value = shown[active];
    if (event.key === 'ArrowDown') setActive((active + 1) % shown.length);
    else if (event.key === 'ArrowUp') setActive(Math.max(active, 0) === 0 ? shown.length - 1 : active - 1);
    else if (event.key === 'Enter' && value !== undefined) pick(value);
    else if (event.key === 'Escape') setOpen(false);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const inputProps = {
    'aria-autocomplete': 'list',
    'aria-controls': shown.length > 0 ? id : undefined,
    'aria-activedescendant': shown[active] === undefined ? undefined : `${id}-${active}`,
    onFocus: () => setOpen(true),
    onInput: () => setOpen(true),
    onBlur: () => setOpen(false),
    onKeyDown,
  } as const;

  const list = shown.length > 0 && (
    <div
      id={id}
      role="listbox"
      aria-label={t('Suggestions')}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      className="absolute top-full left-0 z-20 mt-1 max-h-48 max-w-full min-w-40 overflow-auto rounded-lg border border-edge bg-surface p-1 shadow-lg"
    >
      {shown.map((value, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the text field keeps the focus and handles the keys
        <div
          key={value}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          ref={index === active ? scrollIntoView : undefined}
          onClick={() => pick(value)}
          className="cursor-default truncate rounded px-2 py-0.5 hover:bg-hover aria-selected:bg-accent-soft"
        >
          {value}
        </div>
      ))}
    </div>
  );
  return { inputProps, list };
}
