import { t } from '@mcp-inspect/i18n/translate';
import { KeyRound, Monitor, Server } from 'lucide-react';
import { TONES, type Tone } from '../../ui/badge.tsx';
import { oneLine } from '../log/exact-runs.ts';

const ROLES = {
  client: { icon: Monitor, sender: t('From the client:') },
  server: { icon: Server, sender: t('From the server:') },
  issuer: { icon: KeyRound, sender: t('From the authorization server:') },
};
export type Role = keyof typeof ROLES;

/** One line of a diagram: an arrow between two participants, or else a note. */
export interface DiagramLine {
  key: string;
  /** In the left margin, such as a time or the name of a step. */
  caption: string;
  arrow?: { from: Role; to: Role; isReply?: boolean };
  label: string;
  /** Shown on hover instead of the label. */
  tooltip?: string;
  detail?: string;
  tone: Tone;
}

const TEXT_COLOURS: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  ok: 'text-ok',
  warn: 'text-warn',
  bad: 'text-bad',
};

function Arrow({ line: { arrow, label, detail, tone }, roles }: { line: DiagramLine; roles: Role[] }) {
  if (!arrow) return null;
  const [from, to] = [roles.indexOf(arrow.from), roles.indexOf(arrow.to)];
  return (
    <span
      style={{ gridColumn: `${Math.min(from, to) + 2} / ${Math.max(from, to) + 2}` }}
      className={`relative mb-1.5 flex items-baseline justify-center gap-2 self-end overflow-x-clip px-3 pb-0.5 ${TEXT_COLOURS[tone]}`}
    >
      <span className="sr-only">{ROLES[arrow.from].sender} </span>
      <span className={`truncate font-mono ${tone === 'accent' || tone === 'ok' ? 'text-ink' : ''}`}>
        {oneLine(label)}
      </span>{' '}
      <span className="shrink-0 text-muted">{detail}</span>
      <span className={`absolute inset-x-0 bottom-0 border-b border-current ${arrow.isReply ? 'border-dashed' : ''}`} />
      <span
        className={`absolute -bottom-[3.5px] size-2 bg-current [clip-path:polygon(0_0,100%_50%,0_100%)] ${from < to ? 'right-0' : 'left-0 rotate-180'}`}
      />
    </span>
  );
}

function Note({ line: { label, tone } }: { line: DiagramLine }) {
  return (
    <span
      className={`relative col-[2/-1] mx-3 my-1 line-clamp-3 justify-self-center rounded-[10px] px-2.5 py-0.5 whitespace-normal wrap-anywhere ${TONES[tone]}`}
    >
      {oneLine(label)}
    </span>
  );
}

const scrollIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

interface SequenceDiagramProps {
  label: string;
  /** From left to right. */
  participants: { role: Role; name: string }[];
  lines: DiagramLine[];
  /** In pixels. */
  captionWidth: number;
  /** Keeps the last line in view. */
  follows?: boolean;
  selectedKey?: string;
  /** Pressing the selected line again selects nothing. */
  onSelect(key: string | undefined): void;
}

export function SequenceDiagram(props: SequenceDiagramProps) {
  const { label, participants, lines, captionWidth, follows, selectedKey, onSelect } = props;
  const roles = participants.map(({ role }) => role);
  // The captions, then one column for each gap between two lifelines.
  const gridTemplateColumns = `${captionWidth}px repeat(${roles.length - 1}, minmax(0, 1fr))`;
  // A name in the middle is centred on its lifeline, and those at the ends share the rest.
  const nameColumns = `minmax(0, 1fr) ${'auto '.repeat(roles.length - 2)}minmax(0, 1fr)`;
  return (
    <div className="h-full overflow-auto">
      <div className="mx-auto max-w-4xl px-3 pb-3">
        <div
          style={{ paddingLeft: captionWidth - 20, gridTemplateColumns: nameColumns }}
          className="sticky top-0 z-1 grid justify-items-center gap-2 bg-surface pt-3"
        >
          {participants.map(({ role, name }) => {
            const Icon = ROLES[role].icon;
            return (
              <span
                key={role}
                title={oneLine(name)}
                className="flex h-7 max-w-full items-center gap-1.5 rounded-md border border-edge bg-panel px-2.5 font-medium first:justify-self-start last:justify-self-end"
              >
                <Icon size={14} className="shrink-0 text-muted" aria-hidden />
                <span className="truncate">{oneLine(name)}</span>
              </span>
            );
          })}
        </div>
        <div className="relative py-1.5">
          <div
            style={{ left: captionWidth }}
            className="pointer-events-none absolute inset-y-0 right-5 flex justify-between"
          >
            {roles.map((role) => (
              <span key={role} className="border-l border-edge" />
            ))}
          </div>
          <ol aria-label={label}>
            {lines.map((line) => (
              <li key={line.key} ref={follows && line === lines.at(-1) ? scrollIntoView : undefined}>
                <button
                  type="button"
                  aria-pressed={line.key === selectedKey}
                  title={oneLine(line.tooltip ?? line.label)}
                  onClick={() => onSelect(line.key === selectedKey ? undefined : line.key)}
                  style={{ gridTemplateColumns }}
                  className="grid min-h-7 w-full items-center rounded pr-5 text-xs whitespace-nowrap hover:bg-hover aria-pressed:bg-accent-soft"
                >
                  <span className="truncate pr-3 text-right text-muted tabular-nums">{line.caption}</span>{' '}
                  {line.arrow ? <Arrow line={line} roles={roles} /> : <Note line={line} />}
                </button>
              </li>
            ))}
          </ol>
        </div>
      </div>
    </div>
  );
}
