import { t } from '@mcp-inspect/i18n/translate';
import { startOf } from '@mcp-inspect/json';
import type { ValueRef } from '@mcp-inspect/trace';
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { useQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { ColouredJson } from '../../ui/coloured-json.tsx';
import { isComposing } from '../../ui/keys.ts';

/** The most characters that are laid out at once. */
export const PAGE_LENGTH = 20_000;

const scrollIntoView = (mark: HTMLElement | null) => mark?.scrollIntoView({ block: 'nearest' });

/** Paging and search for a large value, which is read from the trace in pieces. `preview` is the start of the value. */
export function LargeValue({ valueRef, preview = '' }: { valueRef: ValueRef; preview?: string }) {
  const [needle, setNeedle] = useState('');
  const [matchIndex, setMatchIndex] = useState(0);
  /** Set by Previous part and Next part. While it is unset, the part with the current match is shown. */
  const [pageOffset, setPageOffset] = useState<number>();
  const search = useQuery('searchValue', needle ? { ...valueRef, text: needle } : undefined);
  const offsets = search.data?.offsets ?? [];
  const match = offsets[matchIndex];
  const offset = pageOffset ?? Math.max(0, (match ?? 0) - 200);
  const { latest: piece, error } = useQuery('valuePiece', { ...valueRef, offset, length: PAGE_LENGTH });
  const text = piece?.text ?? startOf(preview, PAGE_LENGTH);
  const at = match === undefined ? -1 : match - (piece?.start ?? 0);

  function find(nextNeedle: string, index: number) {
    setNeedle(nextNeedle);
    setMatchIndex(offsets.length > 0 ? (index + offsets.length) % offsets.length : 0);
    setPageOffset(undefined);
  }

  return (
    <div className="space-y-1">
      <div className="flex items-center gap-1">
        <input
          type="search"
          aria-label={t('Search the whole value')}
          placeholder={t('Search the whole value')}
          className="field flex-1"
          value={needle}
          onChange={(event) => find(event.target.value, 0)}
          onKeyDown={({ key, shiftKey, nativeEvent }) => {
            if (key === 'Enter' && !isComposing(nativeEvent)) find(needle, matchIndex + (shiftKey ? -1 : 1));
          }}
        />
        <span role="status" className="text-xs whitespace-nowrap text-muted tabular-nums">
          {search.data &&
            (search.data.count
              ? t('{position, number} of {total, number}', { position: matchIndex + 1, total: search.data.count })
              : t('No match'))}
        </span>
        <IconButton
          data-repeatable
          label={t('Previous match')}
          icon={ChevronUp}
          disabled={offsets.length < 2}
          onClick={() => find(needle, matchIndex - 1)}
        />
        <IconButton
          data-repeatable
          label={t('Next match')}
          icon={ChevronDown}
          disabled={offsets.length < 2}
          onClick={() => find(needle, matchIndex + 1)}
        />
      </div>
      {(error ?? search.error) && <p className="text-bad">{error ?? search.error}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre key={piece?.start} tabIndex={0} className="wire max-h-56 overflow-y-auto">
        {at < 0 || at >= text.length ? (
          text
        ) : (
          <>
            {text.slice(0, at)}
            <mark key={at} ref={scrollIntoView} className="rounded-xs bg-warn text-surface">
              {text.slice(at, at + needle.length)}
            </mark>
            {text.slice(at + needle.length)}
          </>
        )}
      </pre>
      <div className="flex items-center gap-1 text-xs text-muted tabular-nums">
        <span className="flex-1">
          {piece
            ? t('Characters {first, number}–{last, number} of {total, number}', {
                first: piece.start + 1,
                last: piece.end,
                total: piece.total,
              })
            : t('Reading…')}
        </span>
        <IconButton
          data-repeatable
          label={t('Previous part')}
          icon={ChevronLeft}
          disabled={offset === 0}
          onClick={() => setPageOffset(Math.max(0, offset - PAGE_LENGTH))}
        />
        <IconButton
          data-repeatable
          label={t('Next part')}
          icon={ChevronRight}
          disabled={!piece || offset + PAGE_LENGTH >= piece.total}
          onClick={() => setPageOffset(offset + PAGE_LENGTH)}
        />
      </div>
    </div>
  );
}

/** Text that is fully loaded. Long text is shown one part at a time. */
export function ClampedText({ text, isJson }: { text: string; isJson?: boolean }) {
  const [limit, setLimit] = useState(PAGE_LENGTH);
  return (
    <pre className="wire">
      {isJson ? <ColouredJson text={startOf(text, limit)} /> : startOf(text, limit)}
      {text.length > limit && (
        <button type="button" className="link ml-1 font-sans" onClick={() => setLimit(limit + PAGE_LENGTH)}>
          {t('{count, plural, one {# more character} other {# more characters}}', { count: text.length - limit })}
        </button>
      )}
    </pre>
  );
}
