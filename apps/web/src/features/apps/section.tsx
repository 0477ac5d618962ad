import { type ReactNode, useState } from 'react';

interface SectionProps {
  title: string;
  note?: string;
  isOpenAtFirst?: boolean;
  children: ReactNode;
}

/** A folding part under the frame. Its content exists only while it is open. */
export function Section({ title, note, isOpenAtFirst = false, children }: SectionProps) {
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  return (
    <details open={isOpen} className="border-t" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="bg-panel px-2.5 py-1.5 text-xs text-muted">
        <span className="caption">{title}</span> {note}
      </summary>
      {isOpen && <div className="space-y-2 border-t p-2.5">{children}</div>}
    </details>
  );
}
