import type { JsonPath } from '@mcp-inspect/json/path';
import { parsePlain } from '@mcp-inspect/json/plain';
import { type ReactNode, useMemo, useState } from 'react';
import { fetchBlob, fileName, textBlob } from '../../data/blobs.ts';
import { useSessionCall } from '../../data/session.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { looksLikeMarkdown, Markdown } from '../../ui/markdown.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { Card, DownloadButton } from './card.tsx';
import { ClampedText, LargeValue, PAGE_LENGTH } from './large-value.tsx';
import { isTruncated, type ValueSource } from './value-source.ts';

type Format = 'JSON' | 'Markdown' | 'Source';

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

function guessFormat(text: string, mimeType: string | undefined): Format {
  if (/^\s*[[{]/.test(text) && parsePlain(text) !== undefined) return 'JSON';
  return (!mimeType || mimeType.includes('markdown')) && looksLikeMarkdown(text) ? 'Markdown' : 'Source';
}

/** Text of any length, rendered if it is JSON or Markdown, and always with its source. */
export function TextCard({ label, text, source, uri, mimeType, format: given, mark, children }: TextCardProps) {
  const call = useSessionCall();
  const format = useMemo(() => given ?? guessFormat(text, mimeType), [given, text, mimeType]);
  const [showsSource, setShowsSource] = useState(false);
  const view = showsSource ? 'Source' : format;
  const cut = isTruncated(source) ? source : undefined;
  const isLong = cut !== undefined || text.length > PAGE_LENGTH;
  const load = () => (cut ? fetchBlob(call, cut.ref, 'text') : textBlob(text));

  const actions = (
    <>
      {format !== 'Source' && (
        <Segmented
          label="Show as"
          options={[format, 'Source']}
          value={view}
          onChange={(next) => setShowsSource(next === 'Source')}
        />
      )}
      {!cut && <CopyButton text={text} />}
      {(isLong || uri !== undefined) && (
        <DownloadButton name={fileName(uri, mimeType, format === 'JSON' ? 'json' : 'txt')} load={load} />
      )}
    </>
  );

  function content() {
    if (view === 'JSON') return <JsonTree text={text} mark={mark} />;
    if (view === 'Markdown') return <Markdown text={text} />;
    if (source && isLong) return <LargeValue valueRef={source.ref} preview={format === 'Source' ? text : ''} />;
    return text ? (
      <ClampedText text={text} isJson={format === 'JSON'} />
    ) : (
      <p className="text-muted">An empty string.</p>
    );
  }

  return (
    <Card label={label} details={[uri, mimeType]} actions={actions}>
      {children}
      {cut && view === 'JSON' && (
        <p className="text-xs text-muted">Shortened. Source holds all of it, with a search.</p>
      )}
      {content()}
    </Card>
  );
}
