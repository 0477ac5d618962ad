// biome-ignore-all lint/suspicious/noArrayIndexKey: frames and lines have no id, and never move
import { t } from '@mcp-inspect/i18n/translate';
import type { FrameSource } from '@mcp-inspect/inspector/contract';
import { clip } from '@mcp-inspect/json';
import type { OutputItem, Stack, StackError, StackFrame } from '@mcp-inspect/trace';
import { firstLineOf, locationOf, mainError, throwingFrame, withoutColour } from '@mcp-inspect/trace';
import type { ReactNode } from 'react';
import { useIsLive } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { EditorLink, EditorPicker } from './editor-link.tsx';

const MAX_MESSAGE = 2000;

const sourceOf = (sources: FrameSource[], frame: StackFrame | undefined) =>
  sources.find(({ file, line }) => file === frame?.file && line === frame.line);

function Place({ frame, sources }: { frame: StackFrame; sources: FrameSource[] }) {
  const source = sourceOf(sources, frame);
  const place = locationOf(frame);
  return (
    <>
      {source ? (
        <EditorLink source={source}>{place.replace(/^.*[\\/]/, '')}</EditorLink>
      ) : (
        <span className="select-all">{place}</span>
      )}{' '}
      <span className="text-muted">{frame.name}</span>
    </>
  );
}

function Excerpt({ firstLine, lines, line }: Pick<FrameSource, 'firstLine' | 'lines' | 'line'>) {
  return (
    <div className="wire border-t py-1">
      {lines.map((text, index) => {
        const Line = firstLine + index === line ? 'mark' : 'div';
        return (
          <Line key={index} className={`flex gap-3 pr-2.5 text-ink ${Line === 'mark' ? 'bg-bad-soft' : ''}`}>
            <span className={`w-10 shrink-0 text-right select-none ${Line === 'mark' ? 'text-bad' : 'text-muted'}`}>
              {firstLine + index}
            </span>{' '}
            <span className="min-w-0">{text}</span>
          </Line>
        );
      })}
    </div>
  );
}

function Fold({ label, children }: { label: string; children: ReactNode }) {
  return (
    <details>
      <summary className="cursor-pointer font-sans text-xs leading-5 text-muted hover:text-ink">{label}</summary>
      {children}
    </details>
  );
}

/** The server's own frames, with each run of library frames folded between them. */
function Frames({ frames, sources }: { frames: StackFrame[]; sources: FrameSource[] }) {
  const starts = frames.flatMap(({ isOwn }, at) => (at === 0 || isOwn !== frames[at - 1]?.isOwn ? at : []));
  return starts.map((start, index) => {
    const run = frames.slice(start, starts[index + 1]);
    const lines = run.map((frame, at) => (
      <div key={at} className="pl-3">
        <Place frame={frame} sources={sources} />
      </div>
    ));
    const label = t('{count, plural, one {# library frame} other {# library frames}}', { count: run.length });
    return run[0]?.isOwn ? (
      <div key={start}>{lines}</div>
    ) : (
      <Fold key={start} label={label}>
        {lines}
      </Fold>
    );
  });
}

function RelatedError({ error, sources }: { error: StackError; sources: FrameSource[] }) {
  return (
    <div className="pl-3">
      <p className="font-semibold">{clip(error.message, MAX_MESSAGE)}</p>
      <Frames frames={error.frames} sources={sources} />
    </div>
  );
}

/** A stack trace: first the error and the line that threw it, then the calls that led there. */
export function StackTrace({ item: { row, lines }, stack }: { item: OutputItem; stack: Stack }) {
  const isLive = useIsLive();
  const sources = useQuery('stackSource', isLive ? { row } : undefined, lines.length).data ?? [];
  const error = mainError(stack);
  const frame = throwingFrame(error);
  const source = sourceOf(sources, frame);
  const related = stack.errors.filter((each) => each !== error);
  const moreMessage = error.message.slice(firstLineOf(error).length).replace(/^\n+/, '');
  return (
    <section aria-label={t('Stack trace')} className="overflow-clip rounded-md border">
      <div className="flex items-start bg-bad-soft pr-1 pl-2.5">
        <div className="wire min-w-0 flex-1 py-1.5">
          <p className="font-semibold text-bad">{clip(firstLineOf(error), MAX_MESSAGE) || t('Stack trace')}</p>
          {moreMessage && <p>{clip(moreMessage, MAX_MESSAGE)}</p>}
        </div>
        <CopyButton label={t('Copy the stack trace')} text={lines.join('\n')} />
      </div>
      {frame && (
        <div className="flex items-baseline gap-2 border-t bg-panel px-2.5 py-1">
          <p className="wire min-w-0 flex-1">
            <Place frame={frame} sources={sources} />
          </p>
          {source && <EditorPicker />}
        </div>
      )}
      {source?.isChanged && (
        <p className="border-t px-2.5 py-1 text-xs text-warn">
          {t('This file was changed after the server started. These may not be the lines that ran.')}
        </p>
      )}
      {source && source.lines.length > 0 ? (
        <Excerpt {...source} />
      ) : (
        frame?.code && frame.line && <Excerpt firstLine={frame.line} line={frame.line} lines={[frame.code]} />
      )}
      <div className="wire border-t px-2.5 py-1">
        <Frames frames={error.frames.filter((each, at) => at > 0 || each !== frame)} sources={sources} />
        {related.length > 0 && (
          <Fold label={t('{count, plural, one {# related error} other {# related errors}}', { count: related.length })}>
            {related.map((each, index) => (
              <RelatedError key={index} error={each} sources={sources} />
            ))}
          </Fold>
        )}
        <Fold label={t('{count, plural, one {# line} other {# lines}} as printed', { count: lines.length })}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <pre tabIndex={0} className="overflow-x-auto whitespace-pre">
            {withoutColour(lines.join('\n'))}
          </pre>
        </Fold>
      </div>
    </section>
  );
}
