import type { ReactNode } from 'react';
import { TONES, type Tone } from './badge.tsx';

interface BannerProps {
  tone: Tone;
  icon: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A full-width message above the content. Unlike a dialog, it blocks nothing. */
export function Banner({ tone, icon, actions, children }: BannerProps) {
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={`flex shrink-0 items-start gap-2 border-b px-3 py-1 ${TONES[tone]}`}
    >
      <span className="flex h-7 items-center">{icon}</span>
      <div className="min-w-0 flex-1 py-1 wrap-anywhere text-ink">{children}</div>
      <div className="flex items-center gap-2 text-ink">{actions}</div>
    </div>
  );
}
