import { formatDuration } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { HeldFrame } from '@mcp-inspect/tap/browser';
import { useSessionCall } from '../../data/session.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { Direction } from '../log/direction.tsx';
import { heldTitle } from './held-labels.ts';

interface HeldListProps {
  held: HeldFrame[];
  shown: HeldFrame;
  onShow(hold: number): void;
}

export function HeldList({ held, shown, onShow }: HeldListProps) {
  const call = useSessionCall();
  return (
    <section aria-label={t('Held frames')} className="border-t pb-2">
      <div className="flex h-9 items-center justify-between pr-1.5 pl-3">
        <h2 className="caption">{t('Held now')}</h2>
        <Button variant="quiet" onClick={() => attempt(() => call('releaseHeld', {}))}>
          {t('Continue all')}
        </Button>
      </div>
      <ul>
        {held.map((frame) => (
          <li key={frame.hold}>
            <button
              type="button"
              aria-current={frame === shown}
              onClick={() => onShow(frame.hold)}
              className={`flex h-7 w-full items-center gap-2 px-3 text-left -outline-offset-2 ${frame === shown ? 'bg-accent-soft' : 'hover:bg-hover'}`}
            >
              <Direction from={frame.from} />
              <span className="flex-1 truncate font-mono text-xs">{heldTitle(frame)}</span>
              {frame.isCancelled && <Badge tone="warn">{t('cancelled')}</Badge>}
              {frame.delayMs !== undefined && (
                <Badge>{t('delayed {duration}', { duration: formatDuration(frame.delayMs) })}</Badge>
              )}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
