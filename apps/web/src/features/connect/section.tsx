import type { ReactNode } from 'react';

/** One group of ways to connect, under the form. */
export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="space-y-2">
      <h3 className="caption">{title}</h3>
      {children}
    </section>
  );
}
