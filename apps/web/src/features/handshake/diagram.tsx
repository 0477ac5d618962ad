import { t } from '@mcp-inspect/i18n/translate';
import { type LucideIcon, Monitor, Server } from 'lucide-react';
import { TONES, type Tone } from '../../ui/badge.tsx';
import { oneLine } from '../log/exact-runs.ts';
import { formatTime } from '../log/labels.ts';
import { entryKey } from '../log/log-state.ts';
import type { SequenceLine } from './sequence-lines.ts';

const TEXT_COLOURS: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  ok: 'text-ok',
  warn: 'text-warn',
  bad: 'text-bad',
};

export function Participant({ icon: Icon, name }: { icon: LucideIcon; name: string }) {
  return (
    <span className="flex h-7 max-w-[48%] min-w-20 items-center gap-1.5 rounded-md border border-edge bg-panel px-2.5 font-medium">
      <Icon size={14} className="shrink-0 text-muted" aria-hidden />
      <span className="truncate">{oneLine(name)}</span>
    </span>
  );
}

type LineContent = Omit<SequenceLine, 'row' | 'entry'>;

const SENDERS = {
  client: t('From the client:'),
  server: t('From the server:'),
  issuer: t('From the authorization server:'),
};

export function Arrow({ line, sender = line.from }: { line: LineContent; sender?: keyof typeof SENDERS }) {
  const { from, label, detail, tone, isReply } = line;
  const arrowheadClasses = from === 'client' ? 'right-0' : 'left-0 rotate-180';
  return (
    <span
      className={`relative mb-1.5 flex flex-1 items-baseline justify-center gap-2 overflow-x-clip px-3 pb-0.5 ${TEXT_COLOURS[tone]}`}
    >
      <span className="sr-only">{sender && SENDERS[sender]} </span>
      <span className={`truncate font-mono ${tone === 'accent' || tone === 'ok' ? 'text-ink' : ''}`}>
        {oneLine(label)}
      </span>{' '}
      <span className="shrink-0 text-muted">{detail}</span>
      <span className={`absolute inset-x-0 bottom-0 border-b border-current ${isReply ? 'border-dashed' : ''}`} />
      <span
        className={`absolute -bottom-[3.5px] size-2 bg-current [clip-path:polygon(0_0,100%_50%,0_100%)] ${arrowheadClasses}`}
      />
    </span>
  );
}

export function Note({ line: { label, tone } }: { line: LineContent }) {
  return (
    <span className="flex min-w-0 flex-1 justify-center self-center px-3">
      <span className={`my-1 line-clamp-3 rounded-[10px] px-2.5 py-0.5 whitespace-normal wrap-anywhere ${TONES[tone]}`}>
        {oneLine(label)}
      </span>
    </span>
  );
}

interface DiagramProps {
  lines: SequenceLine[];
  client: string;
  server: string;
  selected?: SequenceLine;
  onSelect(line: SequenceLine): void;
}

export function Diagram({ lines, client, server, selected, onSelect }: DiagramProps) {
  return (
    <div className="mx-auto max-w-3xl px-3 pb-3">
      <div className="sticky top-0 z-1 flex justify-between bg-surface pt-3 pl-8">
        <Participant icon={Monitor} name={client} />
        <Participant icon={Server} name={server} />
      </div>
      <ol
        aria-label={t('Sequence')}
        className="relative py-1.5 before:pointer-events-none before:absolute before:inset-y-0 before:right-10 before:left-18 before:border-x before:border-edge"
      >
        {lines.map((line) => (
          <li key={`${line.row.id} ${entryKey(line.entry)}`}>
            <button
              type="button"
              aria-pressed={line === selected}
              title={oneLine(line.label)}
              onClick={() => onSelect(line)}
              className="flex min-h-7 w-full items-end rounded pr-10 text-xs whitespace-nowrap hover:bg-hover aria-pressed:bg-accent-soft"
            >
              <span className="w-18 shrink-0 self-center pr-4 text-right text-muted tabular-nums">
                {formatTime(line.entry.t)}
              </span>
              <span className="flex min-w-0 flex-1 items-end *:min-w-0">
                {line.from ? <Arrow line={line} /> : <Note line={line} />}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
