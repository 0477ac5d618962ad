import { t } from '@mcp-inspect/i18n/translate';
import { pageOf } from '@mcp-inspect/json';
import type { Body, EntryRef } from '@mcp-inspect/trace';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { memo, useState } from 'react';
import { useQuery } from '../../data/use-query.ts';
import { TONES } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { byteRuns, textRuns } from './exact-runs.ts';

/** Longer text is too slow to lay out. This is a multiple of 4, so that each page of base64 can be decoded. */
const PAGE_LENGTH = 16_000;

const MARKS = {
  character: { title: t('An invisible or control character'), tone: TONES.warn },
  bytes: { title: t('Bytes that are not UTF-8, in hex'), tone: TONES.bad },
};

const Runs = memo(function Runs({ source, isBase64 }: { source: string; isBase64: boolean }) {
  return (isBase64 ? byteRuns(source) : textRuns(source)).map(({ text, replaces }, index) => {
    if (!replaces) return text;
    const { title, tone } = MARKS[replaces];
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: runs have no identity
      <mark key={index} title={title} className={`mx-px rounded-xs px-0.5 ${tone}`}>
        {text}
      </mark>
    );
  });
});

/** An entry as it was on the wire, a page at a time. */
export function ExactText({ entry: { seq, member }, body }: { entry: EntryRef; body: Body }) {
  const [page, setPage] = useState(0);
  const isBase64 = 'base64' in body.event && body.event.base64 !== undefined;
  const isLoaded = body.complete && !isBase64;
  const range = { seq, member, offset: page * PAGE_LENGTH, length: PAGE_LENGTH + 1 };
  const { latest, error } = useQuery(isBase64 ? 'bytePiece' : 'bodyPiece', isLoaded ? undefined : range);
  const piece = isLoaded ? body.text.slice(range.offset, range.offset + range.length) : (latest ?? '');
  const hasMore = piece.length > PAGE_LENGTH;
  return (
    <>
      {(page > 0 || hasMore) && (
        <div className="flex items-center gap-1 text-xs text-muted">
          <IconButton
            data-repeatable
            label={t('Previous part')}
            icon={ChevronLeft}
            disabled={page === 0}
            onClick={() => setPage(page - 1)}
          />
          {isBase64
            ? t('Part {part}', { part: page + 1 })
            : t('Part {part} of {total, number}', { part: page + 1, total: Math.ceil(body.length / PAGE_LENGTH) })}
          <IconButton
            data-repeatable
            label={t('Next part')}
            icon={ChevronRight}
            disabled={!hasMore}
            onClick={() => setPage(page + 1)}
          />
          {t('Use Copy or Download to get all parts.')}
        </div>
      )}
      <pre className="wire break-all">{error ?? <Runs source={pageOf(piece, PAGE_LENGTH)} isBase64={isBase64} />}</pre>
    </>
  );
}
