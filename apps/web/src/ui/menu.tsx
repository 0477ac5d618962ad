import { ChevronDown, type LucideIcon } from 'lucide-react';
import { lazy, Suspense, useRef, useState } from 'react';
import { Button, IconButton } from './button.tsx';
import { usePaletteActions } from './palette-actions.ts';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  hint?: string;
  /** A line under the label. */
  description?: string;
  /** Items with the same heading are listed under it. */
  heading?: string;
  disabled?: boolean;
  /** If this throws, the error is shown in a toast. */
  run(): unknown;
}

// The popup's code is large, so it loads at the first click.
const MenuPopup = lazy(() => import('./menu-popup.tsx'));

type MenuProps = { label: string; items: MenuItem[]; className?: string; isInPalette?: boolean } & (
  | { icon: LucideIcon; iconOnly: true }
  | { icon?: LucideIcon; iconOnly?: false }
);

export function Menu({ label, items, icon, iconOnly, className, isInPalette = true }: MenuProps) {
  const anchor = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  usePaletteActions(isInPalette ? items.map((item) => ({ ...item, detail: label })) : []);
  const trigger = {
    ref: anchor,
    className,
    'aria-haspopup': 'menu',
    'aria-expanded': open,
    onClick: () => setOpen(!open),
  } as const;
  return (
    <>
      {iconOnly ? (
        <IconButton label={label} icon={icon} {...trigger} />
      ) : (
        <Button variant="quiet" icon={icon} {...trigger}>
          {label}
          <ChevronDown size={12} aria-hidden />
        </Button>
      )}
      <Suspense>
        {open && <MenuPopup label={label} items={items} anchor={anchor} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
