import { Menu } from '@base-ui/react/menu';
import type { RefObject } from 'react';
import type { MenuItem } from './menu.tsx';
import { attempt } from './toasts.tsx';

interface MenuPopupProps {
  label: string;
  items: MenuItem[];
  anchor: RefObject<HTMLButtonElement | null>;
  onClose(): void;
}

export default function MenuPopup({ label, items, anchor, onClose }: MenuPopupProps) {
  // Ignore a press on the menu's button. The button's click toggles the menu, so it would open the menu again.
  const close = (event: Event) => !anchor.current?.contains(event.target as Node) && onClose();
  return (
    <Menu.Root open modal={false} onOpenChange={(open, { event }) => !open && close(event)}>
      <Menu.Portal>
        <Menu.Positioner anchor={anchor} align="end" sideOffset={4} className="z-40">
          <Menu.Popup
            aria-label={label}
            finalFocus={anchor}
            className="max-h-96 min-w-44 overflow-auto rounded-lg border border-edge bg-surface p-1 shadow-lg outline-none"
          >
            {items.map(({ label: text, icon: Icon, hint, disabled, run }, index) => (
              <Menu.Item
                // biome-ignore lint/suspicious/noArrayIndexKey: the items never move
                key={index}
                disabled={disabled}
                onClick={() => attempt(run)}
                className="flex h-7 cursor-default items-center gap-2 rounded px-2 outline-none data-disabled:opacity-50 data-highlighted:bg-hover"
              >
                {Icon && <Icon size={14} className="text-muted" aria-hidden />}
                {text}
                {hint && <span className="ml-auto pl-4 text-xs text-muted">{hint}</span>}
              </Menu.Item>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
