import { t } from '@mcp-inspect/i18n/translate';
import type { JsonPath } from '@mcp-inspect/json';
import { parsePlain } from '@mcp-inspect/json';
import { type ReactNode, useMemo, useState } from 'react';
import { create } from 'zustand';
import { fetchBlob, fileName, textBlob } from '../../data/blobs.ts';
import { useSessionCall } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { lazyWithSuspense } from '../../ui/lazy-export.ts';
import { looksLikeMarkdown, Markdown } from '../../ui/markdown.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { Card, DownloadButton } from './card.tsx';
import { findTable } from './find-table.ts';
import { ClampedText, LargeValue, PAGE_LENGTH } from './large-value.tsx';
import { isTruncated, type ValueSource } from './value-source.ts';

const JsonTable = lazyWithSuspense(() => import('./json-table.tsx'), 'JsonTable');

type Format = 'json' | 'markdown' | 'source';
type View = Format | 'table';

/** The longest JSON text for one page of a string: an escaped character takes 6 characters. */
const MAX_FETCHED = PAGE_LENGTH * 6;

const FORMAT_LABELS = { table: t('Table'), json: 'JSON', markdown: 'Markdown', source: t('Source') };

interface TextCardProps {
  label: string;
  text: string;
  source?: ValueSource;
  uri?: string;
  mimeType?: string;
  /** Guessed when absent. */
  format?: Format;
  mark?: JsonPath;
  /** Shown above the text. */
  children?: ReactNode;
}

const MARKDOWN_KEY = 'mcp-inspect.markdown';
/** Whether to render text that only looks like Markdown. It is off at first: rendering turns `2*3*4` into "234". */
const useRenderGuessedMarkdown = create(() => localStorage.getItem(MARKDOWN_KEY) === 'true');
useRenderGuessedMarkdown.subscribe((renders) => localStorage.setItem(MARKDOWN_KEY, String(renders)));

function guessFormat(text: string, mimeType: string | undefined): Format {
  if (/^\s*[[{]/.test(text) && parsePlain(text) !== undefined) return 'json';
  return (!mimeType || mimeType.includes('markdown')) && looksLikeMarkdown(text) ? 'markdown' : 'source';
}

/** Shows text of any length. JSON and Markdown are rendered, and the user can always switch to the source. */
export function TextCard({ label, text: start, source, uri, mimeType, format: given, mark, children }: TextCardProps) {
  const call = useSessionCall();
  // A short string is cut too if it comes late in a large result. It is then fetched whole.
  const isShortString = isTruncated(source) && given !== 'json' && source.cuts[0].length <= MAX_FETCHED;
  const whole = useQuery(
    'valuePiece',
    isShortString ? { ...source.ref, offset: 0, length: MAX_FETCHED } : undefined,
  ).data;
  const text = whole?.text ?? start;
  const truncated = isTruncated(source) && !whole ? source : undefined;
  const isCut = truncated !== undefined;
  const format = useMemo(
    () => given ?? (isCut ? 'source' : guessFormat(text, mimeType)),
    [given, isCut, text, mimeType],
  );
  const isGuess = format === 'markdown' && !mimeType;
  const renderGuessedMarkdown = useRenderGuessedMarkdown();
  const table = useMemo(() => (format === 'json' ? findTable(text) : undefined), [format, text]);
  const views: View[] = table ? ['table', format, 'source'] : [format, 'source'];
  const [chosenView, setChosenView] = useState<View>();
  // The table comes first only if it hides nothing: no other member, no marked fault and no rows that were cut.
  const firstView = table?.isWhole && !mark && !isCut ? 'table' : format;
  const view = isGuess && !renderGuessedMarkdown ? 'source' : (views.find((each) => each === chosenView) ?? firstView);
  const isLong = truncated !== undefined || text.length > PAGE_LENGTH;
  const load = () => (truncated ? fetchBlob(call, truncated.ref, 'text') : textBlob(text));

  const actions = (
    <>
      {format !== 'source' && (
        <Segmented
          label={t('Show as')}
          options={views}
          labels={FORMAT_LABELS}
          value={view}
          onChange={(next) =>
            isGuess ? useRenderGuessedMarkdown.setState(next !== 'source', true) : setChosenView(next)
          }
        />
      )}
      {!truncated && <CopyButton text={text} />}
      {(isLong || uri !== undefined) && (
        <DownloadButton name={fileName(uri, mimeType, format === 'json' ? 'json' : 'txt')} load={load} />
      )}
    </>
  );

  function content() {
    if (view === 'table' && table) return <JsonTable table={table} />;
    if (view === 'json') return <JsonTree text={text} mark={mark} />;
    if (view === 'markdown') return <Markdown text={text} />;
    if (source && isLong) return <LargeValue valueRef={source.ref} preview={format === 'source' ? text : ''} />;
    return text ? (
      <ClampedText text={text} isJson={format === 'json'} />
    ) : (
      <p className="text-muted">{t('An empty string.')}</p>
    );
  }

  return (
    <Card label={label} details={[uri, mimeType]} actions={actions}>
      {children}
      {truncated && view === 'json' && (
        <p className="text-xs text-muted">{t('Shortened. Open Source to see and search the full value.')}</p>
      )}
      {truncated && view === 'table' && (
        <p className="text-xs text-warn">
          {t('Shortened, so the table may lack rows, also when it is sorted. Open Source for the full value.')}
        </p>
      )}
      {content()}
    </Card>
  );
}
