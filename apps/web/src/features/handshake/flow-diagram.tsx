import { t, translate } from '@mcp-inspect/i18n/translate';
import { eventText } from '@mcp-inspect/trace';
import { KeyRound, Monitor, Server } from 'lucide-react';
import { oneLine } from '../log/exact-runs.ts';
import { Arrow, Note, Participant } from './diagram.tsx';
import type { FlowLine } from './flow-lines.ts';

const LIFELINE_CLASSES = 'pointer-events-none absolute inset-y-0 border-edge';

const scrollIntoView = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });

function ArrowOrNote({ line }: { line: FlowLine }) {
  if (!line.participant) return <Note line={line} />;
  const pointsRight = (line.participant === 'issuer') !== Boolean(line.isIncoming);
  const sender = line.isIncoming ? line.participant : 'client';
  return (
    <span className={`flex w-1/2 *:min-w-0 ${line.participant === 'issuer' ? 'ml-auto' : ''}`}>
      <Arrow line={{ ...line, from: pointsRight ? 'client' : 'server', isReply: line.isIncoming }} sender={sender} />
    </span>
  );
}

interface FlowDiagramProps {
  lines: FlowLine[];
  selected?: FlowLine;
  onSelect(line: FlowLine): void;
}

export function FlowDiagram({ lines, selected, onSelect }: FlowDiagramProps) {
  return (
    <div className="mx-auto max-w-5xl px-3 pb-3">
      <div className="sticky top-0 z-1 grid grid-cols-[1fr_auto_1fr] bg-surface pt-2 pl-30 whitespace-nowrap *:max-w-full *:first:justify-self-start *:last:justify-self-end">
        <Participant icon={Server} name={t('MCP server')} />
        <Participant icon={Monitor} name="mcp-inspect" />
        <Participant icon={KeyRound} name={t('Authorization server')} />
      </div>
      <div className="relative py-1.5">
        <div className={`${LIFELINE_CLASSES} right-5 left-35 border-x`}>
          <div className={`${LIFELINE_CLASSES} left-1/2 border-l`} />
        </div>
        <ol aria-label={t('Sign-in steps')} className="relative">
          {lines.map((line, index) => (
            <li key={line.step.seq} ref={index === lines.length - 1 ? scrollIntoView : undefined}>
              <button
                type="button"
                aria-pressed={line === selected}
                title={oneLine(
                  line.step.event ? translate(eventText(line.step.event)) : (line.step.request?.url ?? ''),
                )}
                onClick={() => onSelect(line)}
                className="flex min-h-7 w-full items-end rounded pr-5 text-xs whitespace-nowrap hover:bg-hover aria-pressed:bg-accent-soft"
              >
                <span className="w-35 shrink-0 self-center pl-1.5 text-left font-medium">{line.title}</span>{' '}
                <span className="flex min-w-0 flex-1 items-end *:min-w-0">
                  <ArrowOrNote line={line} />
                </span>
              </button>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
