export const Kbd = ({ children }: { children: string }) => (
  <kbd className="rounded border border-edge bg-panel px-1.5 font-sans text-xs/5 whitespace-nowrap">{children}</kbd>
);

/** A button's shortcut. CSS draws the keys, so that they are not part of the button's text. */
export const ButtonKeys = ({ keys, className = '' }: { keys: string; className?: string }) => (
  <kbd
    aria-hidden
    data-keys={keys}
    className={`rounded border border-current/30 px-1 font-sans text-[0.6875rem]/4 font-normal after:content-[attr(data-keys)] ${className}`}
  />
);
