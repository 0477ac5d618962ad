import { formatBytes, formatDuration } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import type { EntrySummary, Level, Row } from '@mcp-inspect/trace';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Time } from '../../ui/time.tsx';
import { Cells } from './cells.tsx';
import { Direction } from './direction.tsx';
import { oneLine, oneLineWithSpaces } from './exact-runs.ts';
import { entryTitle, rowNote, rowTitle, senderOf, statusOf } from './labels.ts';
import { toggleExpanded } from './log-state.ts';
import { endTimeOf } from './waterfall.ts';

type Axis = (t: number) => number;

const BAR_COLOURS: Record<Tone, string> = {
  neutral: 'bg-edge',
  accent: 'bg-accent/40',
  ok: 'bg-accent',
  warn: 'bg-warn',
  bad: 'bg-bad',
};
const NOTE_COLOURS: Partial<Record<Tone, string>> = { warn: 'text-warn', bad: 'text-bad' };

const LEVELS: Record<Level, { text: string; tone: Tone; colour?: string }> = {
  debug: { text: t('debug'), tone: 'neutral', colour: 'text-muted' },
  info: { text: t('info'), tone: 'neutral' },
  warning: { text: t('warning'), tone: 'warn', colour: 'text-warn' },
  error: { text: t('error'), tone: 'bad', colour: 'text-bad' },
};

function FoldBadge({ row: { fold, entryCount: count } }: { row: Row }) {
  if (fold === 'banner') return <Badge>{t('{count, number} lines', { count })}</Badge>;
  return (
    fold && (
      <Badge tone="accent" title={t('The same line came {count, number} times.', { count })}>
        {t('×{count, number}', { count })}
      </Badge>
    )
  );
}

function Bar({ from, to = from, tone = 'neutral' }: { from: number; to?: number; tone?: Tone }) {
  const style = { left: `${from * 100}%`, width: `${(to - from) * 100}%` };
  return <span className={`absolute h-1.5 min-w-0.75 rounded-xs ${BAR_COLOURS[tone]}`} style={style} />;
}

function Toggle({ row, expanded }: { row: Row; expanded: boolean }) {
  if (row.entryCount < 2) return <span className="w-4 shrink-0" />;
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={expanded ? t('Collapse') : t('Expand')}
      onClick={() => toggleExpanded(row.id)}
      className="flex h-full w-4 shrink-0 items-center justify-center text-muted hover:text-ink"
    >
      <ChevronRight size={12} className={expanded ? 'rotate-90' : ''} aria-hidden />
    </button>
  );
}

function Message({ row, tone = 'neutral' }: { row: Row; tone?: Tone }) {
  const brief = rowNote(row)?.brief;
  const note = (row.byTap ? undefined : brief) ?? (row.outcome && translate(row.outcome));
  const isCall = row.kind === 'request' || row.kind === 'notification' || row.kind === 'app';
  const isOutput = (row.kind === 'stderr' && !row.harmless) || row.kind === 'stdout';
  const colour = (row.level && LEVELS[row.level].colour) ?? (isOutput ? '' : 'text-muted');
  return (
    <>
      <Direction from={row.from} />
      <span
        className={`max-w-[min(22rem,80%)] shrink-0 truncate font-mono ${isCall && !row.harmless ? '' : 'text-muted'}`}
      >
        {oneLine(rowTitle(row))}
      </span>{' '}
      {row.name && <span className="max-w-64 shrink-0 truncate font-mono font-semibold">{oneLine(row.name)}</span>}{' '}
      <FoldBadge row={row} /> {row.byTap && <Badge tone="accent">{brief}</Badge>}{' '}
      {row.summary.english && (
        <span className={`max-w-max flex-1 truncate ${row.from ? 'font-mono' : ''} ${colour}`}>
          {oneLine(translate(row.summary))}
        </span>
      )}{' '}
      {note && <span className={`truncate ${NOTE_COLOURS[tone] ?? 'text-muted italic'}`}>{oneLine(note)}</span>}
    </>
  );
}

export function RowCells({ row, expanded, axis, mark }: { row: Row; expanded: boolean; axis: Axis; mark: ReactNode }) {
  const status = statusOf(row);
  const badge = status ?? (row.level && LEVELS[row.level]);
  return (
    <Cells
      time={<Time ms={row.t} />}
      message={
        <>
          <Toggle row={row} expanded={expanded} />
          <Message row={row} tone={status?.tone} />
          {mark}
        </>
      }
      status={badge && <Badge tone={badge.tone}>{badge.text}</Badge>}
      duration={row.durationMs !== undefined && formatDuration(row.durationMs)}
      size={row.size > 0 && formatBytes(row.size)}
      waterfall={
        <Bar from={axis(row.t)} to={status?.tone === 'accent' ? 1 : axis(endTimeOf(row))} tone={status?.tone} />
      }
    />
  );
}

export function EntryCells({ row, entry, axis }: { row: Row; entry: EntrySummary; axis: Axis }) {
  return (
    <Cells
      time={<Time ms={entry.t} />}
      message={
        <>
          <span className="ml-2 h-full w-6 shrink-0 border-l border-edge" />
          <Direction from={senderOf(entry)} />
          <span className="max-w-72 shrink-0 truncate font-mono">{oneLine(entryTitle(entry))}</span>{' '}
          {entry.byTap && <Badge tone="accent">{t('sent by the tap')}</Badge>}{' '}
          {row.fold === 'banner' ? (
            <span className="overflow-hidden font-mono whitespace-pre">{oneLineWithSpaces(entry.summary.english)}</span>
          ) : (
            <span className="truncate font-mono text-muted">{oneLine(translate(entry.summary))}</span>
          )}
        </>
      }
      duration={`+${formatDuration(entry.t - row.t)}`}
      size={entry.size > 0 && formatBytes(entry.size)}
      waterfall={<Bar from={axis(entry.t)} />}
    />
  );
}
