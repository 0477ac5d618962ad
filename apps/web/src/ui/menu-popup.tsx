import { Menu } from '@base-ui/react/menu';
import type { KeyboardEvent, RefObject } from 'react';
import type { MenuItem } from './menu.tsx';
import { attempt } from './toasts.tsx';

interface MenuPopupProps {
  label: string;
  items: MenuItem[];
  anchor: RefObject<HTMLButtonElement | null>;
  onClose(): void;
}

function Item({ label, icon: Icon, hint, description, disabled, run }: MenuItem) {
  return (
    <Menu.Item
      label={label}
      disabled={disabled}
      onClick={() => attempt(run)}
      className="flex cursor-default gap-2 rounded px-2 py-1 outline-none data-disabled:opacity-50 data-highlighted:bg-hover"
    >
      {Icon && <Icon size={14} className="mt-0.75 shrink-0 text-muted" aria-hidden />}
      <span>
        {label} {description && <span className="block max-w-72 text-xs text-muted">{description}</span>}
      </span>
      {hint && <span className="ml-auto pl-4 text-xs/5 text-muted">{hint}</span>}
    </Menu.Item>
  );
}

export default function MenuPopup({ label, items, anchor, onClose }: MenuPopupProps) {
  // Ignore a press on the menu's button. The button's click toggles the menu, so it would open the menu again.
  const close = (event: Event) => !anchor.current?.contains(event.target as Node) && onClose();
  // The library expects a trigger of its own to take the focus. Without one, Tab would leave the menu open.
  function closeOnTab(event: KeyboardEvent) {
    if (event.key !== 'Tab') return;
    event.preventDefault();
    onClose();
  }
  return (
    <Menu.Root open modal={false} onOpenChange={(open, { event }) => !open && close(event)}>
      <Menu.Portal>
        <Menu.Positioner anchor={anchor} align="end" sideOffset={4} className="z-40">
          <Menu.Popup
            aria-label={label}
            finalFocus={anchor}
            onKeyDown={closeOnTab}
            className="max-h-96 min-w-44 overflow-auto rounded-lg border border-edge bg-surface p-1 shadow-lg outline-none"
          >
            {[...new Set(items.map(({ heading }) => heading))].map((heading) => (
              <Menu.Group key={heading ?? ''} className="not-first:mt-1 not-first:border-t not-first:pt-1">
                {heading && <Menu.GroupLabel className="caption px-2 py-1">{heading}</Menu.GroupLabel>}
                {items.map(
                  // biome-ignore lint/suspicious/noArrayIndexKey: the items never move
                  (item, index) => item.heading === heading && <Item key={index} {...item} />,
                )}
              </Menu.Group>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
