import { type LucideIcon, Monitor, Server } from 'lucide-react';
import { TONES, type Tone } from '../../ui/badge.tsx';
import { oneLine } from '../log/exact-runs.ts';
import { formatTime } from '../log/labels.ts';
import { entryKey } from '../log/log-state.ts';
import type { Beat } from './beats.ts';

const INKS: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  ok: 'text-ok',
  warn: 'text-warn',
  bad: 'text-bad',
};

export function Party({ icon: Icon, name }: { icon: LucideIcon; name: string }) {
  return (
    <span className="flex h-7 max-w-[48%] min-w-20 items-center gap-1.5 rounded-md border border-edge bg-panel px-2.5 font-medium">
      <Icon size={14} className="shrink-0 text-muted" aria-hidden />
      <span className="truncate">{oneLine(name)}</span>
    </span>
  );
}

type Drawn = Omit<Beat, 'row' | 'entry'>;

export function Arrow({ beat, sender = beat.from }: { beat: Drawn; sender?: string }) {
  const { from, label, aside, tone, isReply } = beat;
  const head = from === 'client' ? 'right-0' : 'left-0 rotate-180';
  return (
    <span
      className={`relative mb-1.5 flex flex-1 items-baseline justify-center gap-2 overflow-x-clip px-3 pb-0.5 ${INKS[tone]}`}
    >
      <span className="sr-only">From the {sender}: </span>
      <span className={`truncate font-mono ${tone === 'accent' || tone === 'ok' ? 'text-ink' : ''}`}>
        {oneLine(label)}
      </span>{' '}
      <span className="shrink-0 text-muted">{aside}</span>
      <span className={`absolute inset-x-0 bottom-0 border-b border-current ${isReply ? 'border-dashed' : ''}`} />
      <span className={`absolute -bottom-[3.5px] size-2 bg-current [clip-path:polygon(0_0,100%_50%,0_100%)] ${head}`} />
    </span>
  );
}

export function Note({ beat: { label, tone } }: { beat: Drawn }) {
  return (
    <span className="flex min-w-0 flex-1 justify-center self-center px-3">
      <span className={`my-1 line-clamp-3 rounded-[10px] px-2.5 py-0.5 whitespace-normal wrap-anywhere ${TONES[tone]}`}>
        {oneLine(label)}
      </span>
    </span>
  );
}

interface DiagramProps {
  beats: Beat[];
  client: string;
  server: string;
  selected?: Beat;
  onSelect(beat: Beat): void;
}

export function Diagram({ beats, client, server, selected, onSelect }: DiagramProps) {
  return (
    <div className="mx-auto max-w-3xl px-3 pb-3">
      <div className="sticky top-0 z-1 flex justify-between bg-surface pt-3 pl-8">
        <Party icon={Monitor} name={client} />
        <Party icon={Server} name={server} />
      </div>
      <ol
        aria-label="Sequence"
        className="relative py-1.5 before:pointer-events-none before:absolute before:inset-y-0 before:right-10 before:left-18 before:border-x before:border-edge"
      >
        {beats.map((beat) => (
          <li key={`${beat.row.id} ${entryKey(beat.entry)}`}>
            <button
              type="button"
              aria-pressed={beat === selected}
              title={oneLine(beat.label)}
              onClick={() => onSelect(beat)}
              className="flex min-h-7 w-full items-end rounded pr-10 text-xs whitespace-nowrap hover:bg-hover aria-pressed:bg-accent-soft"
            >
              <span className="w-18 shrink-0 self-center pr-4 text-right text-muted tabular-nums">
                {formatTime(beat.entry.t)}
              </span>
              <span className="flex min-w-0 flex-1 items-end *:min-w-0">
                {beat.from ? <Arrow beat={beat} /> : <Note beat={beat} />}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
