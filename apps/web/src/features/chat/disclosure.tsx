import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface DisclosureProps {
  label: ReactNode;
  /** Applies until the user opens or closes it. */
  isOpenByDefault?: boolean;
  /** Shown after the label, open or closed. */
  aside?: ReactNode;
  /** One line of the content, shown while it is closed. */
  preview?: string;
  className?: string;
  children: ReactNode;
}

/** A part that folds. Its content is not rendered, and so not fetched, while it is closed. */
export function Disclosure({
  label,
  isOpenByDefault = false,
  aside,
  preview,
  className = '',
  children,
}: DisclosureProps) {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? isOpenByDefault;
  return (
    <div className={className}>
      <div className="flex min-h-7 flex-wrap items-center gap-x-2 text-xs text-muted">
        <button
          type="button"
          data-repeatable
          aria-expanded={isOpen}
          onClick={() => setChosen(!isOpen)}
          className="flex min-h-6 min-w-0 items-center gap-1 text-left font-semibold wrap-anywhere hover:text-ink"
        >
          <ChevronRight size={12} className={`shrink-0 ${isOpen ? 'rotate-90' : ''}`} aria-hidden />
          {label}
        </button>
        {aside}
        {!isOpen && preview && <span className="min-w-0 flex-1 truncate font-mono text-ink">{preview}</span>}
      </div>
      {isOpen && <div className="space-y-2 pb-2">{children}</div>}
    </div>
  );
}
