import { t, translate } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { INTERNAL_ERROR } from '@mcp-inspect/protocol';
import { type CallOutput as Output, type OutputItem, type Row, withoutColour } from '@mcp-inspect/trace';
import { useLiveQuery, useQuery } from '../../data/use-query.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { Prose } from '../../ui/prose.tsx';
import { StackTrace } from './stack-trace.tsx';

/** The SDK refused the arguments, so the server's own code did not run. */
const REFUSED_ARGUMENTS = /validation errors?\b|Invalid arguments|-32602/i;

function mayHideException({ status, errorCode, outcome }: Row): boolean {
  const isFailure = status === 'tool error' || errorCode === INTERNAL_ERROR || errorCode === 0;
  return isFailure && !REFUSED_ARGUMENTS.test(clip(outcome?.english ?? ''));
}

function MissingStack() {
  const advice = useQuery('stackAdvice', {}).data;
  return (
    <details className="text-xs text-muted">
      <summary className="cursor-pointer hover:text-ink">
        {t('No stack trace came with this call. How to get one')}
      </summary>
      <div className="space-y-1.5 pt-1.5 pl-3">
        <p>{advice && <Prose text={translate(advice.text)} />}</p>
        {advice?.code && <pre className="wire rounded-md bg-panel p-2 text-ink">{advice.code}</pre>}
      </div>
    </details>
  );
}

function Lines({ items, omitted }: { items: OutputItem[]; omitted: number }) {
  const text = items.flatMap(({ lines }) => lines).join('\n');
  return (
    <div className="overflow-clip rounded-md border">
      <div className="flex h-8 items-center justify-between bg-panel pr-1 pl-2.5">
        <span className="caption">{t('server output')}</span>
        <CopyButton text={text} />
      </div>
      <section
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        aria-label={t('Server output')}
        className="wire max-h-56 border-t overflow-auto px-2.5 py-1.5"
      >
        {items.map(({ row, source, lines }) => (
          <div key={row} className="min-h-5">
            {source !== 'stderr' && <span className="text-muted select-none">{source} </span>}
            {withoutColour(lines.map((line) => line.trimEnd()).join('\n'))}
          </div>
        ))}
      </section>
      {omitted > 0 && (
        <p className="border-t px-2.5 py-1 text-xs text-muted">
          {t('{omitted, plural, one {# row} other {# rows}} in the middle are not shown here. The log has them all.', {
            omitted,
          })}
        </p>
      )}
    </div>
  );
}

function useCallOutput(row: number): Output | undefined {
  const version = useLiveQuery('callOutputVersion', { row }).data;
  const output = useQuery('callOutput', version ? { row } : undefined, version).data;
  return version === 0 ? { items: [], omitted: 0, isShared: false } : output;
}

/** What the server printed or logged during a call, with its stack traces first. `call` is given if it may have failed. */
export function CallOutput({ row, call }: { row: number; call?: Row }) {
  const output = useCallOutput(row);
  if (!output) return null;
  const { items, omitted, isShared } = output;
  const plain = items.filter(({ stack }) => !stack);
  return (
    <>
      {isShared && (
        <p className="text-xs text-muted">
          {t('Another call ran at the same time. Output is linked to calls by time, so this may come from that call.')}
        </p>
      )}
      {items.map((item) => item.stack && <StackTrace key={item.row} item={item} stack={item.stack} />)}
      {plain.length > 0 && <Lines items={plain} omitted={omitted} />}
      {call && plain.length === items.length && mayHideException(call) && <MissingStack />}
    </>
  );
}

/** The stack trace that a row of the log holds. */
export function RowStack({ row }: { row: Row }) {
  const item = useQuery('stackAt', { row: row.id }, row.entryCount).data;
  return item?.stack && <StackTrace item={item} stack={item.stack} />;
}
