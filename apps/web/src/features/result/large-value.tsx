import type { ValueRef } from '@mcp-inspect/trace/view/large-value-queries';
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { useQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { ColouredJson } from '../../ui/coloured-json.tsx';
import { isComposing } from '../../ui/keys.ts';

/** The most characters that are laid out at once. */
export const PAGE_LENGTH = 20_000;

const number = (value: number) => value.toLocaleString('en');
const reveal = (mark: HTMLElement | null) => mark?.scrollIntoView({ block: 'nearest' });

/** Pages through, and searches, a value that stays in the trace. `preview` is its start. */
export function LargeValue({ valueRef, preview = '' }: { valueRef: ValueRef; preview?: string }) {
  const [needle, setNeedle] = useState('');
  const [matchIndex, setMatchIndex] = useState(0);
  /** Set while the reader turns pages; otherwise the page follows the match. */
  const [turnedTo, setTurnedTo] = useState<number>();
  const search = useQuery('searchValue', needle ? { ...valueRef, text: needle } : undefined);
  const offsets = search.data?.offsets ?? [];
  const match = offsets[matchIndex];
  const offset = turnedTo ?? Math.max(0, (match ?? 0) - 200);
  const { latest: piece, error } = useQuery('valuePiece', { ...valueRef, offset, length: PAGE_LENGTH });
  const text = piece?.text ?? preview.slice(0, PAGE_LENGTH);
  const at = match === undefined ? -1 : match - (piece?.start ?? 0);

  function find(nextNeedle: string, index: number) {
    setNeedle(nextNeedle);
    setMatchIndex(offsets.length > 0 ? (index + offsets.length) % offsets.length : 0);
    setTurnedTo(undefined);
  }

  return (
    <div className="space-y-1">
      <div className="flex items-center gap-1">
        <input
          type="search"
          aria-label="Search the whole value"
          placeholder="Search the whole value"
          className="field flex-1"
          value={needle}
          onChange={(event) => find(event.target.value, 0)}
          onKeyDown={({ key, shiftKey, nativeEvent }) => {
            if (key === 'Enter' && !isComposing(nativeEvent)) find(needle, matchIndex + (shiftKey ? -1 : 1));
          }}
        />
        <span role="status" className="text-xs whitespace-nowrap text-muted tabular-nums">
          {search.data && (search.data.count ? `${matchIndex + 1} of ${number(search.data.count)}` : 'No match')}
        </span>
        <IconButton
          label="Previous match"
          icon={ChevronUp}
          disabled={offsets.length < 2}
          onClick={() => find(needle, matchIndex - 1)}
        />
        <IconButton
          label="Next match"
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
            <mark key={at} ref={reveal} className="rounded-xs bg-warn text-surface">
              {text.slice(at, at + needle.length)}
            </mark>
            {text.slice(at + needle.length)}
          </>
        )}
      </pre>
      <div className="flex items-center gap-1 text-xs text-muted tabular-nums">
        <span className="flex-1">
          {piece ? `Characters ${number(piece.start + 1)}–${number(piece.end)} of ${number(piece.total)}` : 'Reading…'}
        </span>
        <IconButton
          label="Previous part"
          icon={ChevronLeft}
          disabled={offset === 0}
          onClick={() => setTurnedTo(Math.max(0, offset - PAGE_LENGTH))}
        />
        <IconButton
          label="Next part"
          icon={ChevronRight}
          disabled={!piece || offset + PAGE_LENGTH >= piece.total}
          onClick={() => setTurnedTo(offset + PAGE_LENGTH)}
        />
      </div>
    </div>
  );
}

/** Text that the page holds whole, laid out a part at a time. */
export function ClampedText({ text, isJson }: { text: string; isJson?: boolean }) {
  const [limit, setLimit] = useState(PAGE_LENGTH);
  return (
    <pre className="wire">
      {isJson ? <ColouredJson text={text.slice(0, limit)} /> : text.slice(0, limit)}
      {text.length > limit && (
        <button type="button" className="link ml-1 font-sans" onClick={() => setLimit(limit + PAGE_LENGTH)}>
          {number(text.length - limit)} more characters
        </button>
      )}
    </pre>
  );
}
