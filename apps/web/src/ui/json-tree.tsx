import { t } from '@mcp-inspect/i18n/translate';
import type { JsonPath } from '@mcp-inspect/json';
import { itemsOf, type JsonType, membersOf, preview, startOf, typeOf } from '@mcp-inspect/json';
import { ChevronRight } from 'lucide-react';
import { memo, useMemo, useState } from 'react';

const PAGE_SIZE = 100;
const LONG_STRING = 600;
/** A value of at most this many characters starts fully expanded. */
const MAX_EXPANDED_LENGTH = 3000;

const COLOURS: Partial<Record<JsonType, string>> = { string: 'text-json-string', number: 'text-json-number' };

export const colourOf = (type: JsonType): string => COLOURS[type] ?? 'text-json-literal';

interface NodeProps {
  text: string;
  label?: string | number;
  depth: number;

  isParentSmall: boolean;
  /** The rest of the path to the marked value, if that path goes through this node. */
  mark?: JsonPath;
}

const scrollToMarked = (marked: HTMLElement | null) => void marked?.scrollIntoView({ block: 'nearest' });

function Label({ label }: Pick<NodeProps, 'label'>) {
  if (label === undefined) return null;
  return (
    <span className={typeof label === 'number' ? 'text-muted' : 'text-json-key'}>{label === '' ? '""' : label}: </span>
  );
}

function MoreButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" className="link ml-1 font-sans" onClick={onClick}>
      {label}
    </button>
  );
}

function Leaf({ text, label, mark }: NodeProps) {
  const [limit, setLimit] = useState(LONG_STRING);
  const type = typeOf(text);
  // Escapes such as \u4e2d are decoded for reading; the exact-text view keeps them.
  const shown = useMemo(
    () => (type === 'string' && text.includes('\\u') ? JSON.stringify(JSON.parse(text)) : text),
    [text, type],
  );
  return (
    <div ref={mark && scrollToMarked} className={`pl-4 ${mark ? 'rounded bg-warn-soft' : ''}`}>
      <Label label={label} />
      <span className={colourOf(type)}>{startOf(shown, limit)}</span>
      {shown.length > limit && (
        <MoreButton
          label={t('{count, plural, one {# more character} other {# more characters}}', {
            count: shown.length - limit,
          })}
          onClick={() => setLimit(limit + 50_000)}
        />
      )}
    </div>
  );
}

function Branch({ text, label, depth, isParentSmall, mark }: NodeProps) {
  const isArray = typeOf(text) === 'array';
  const children = useMemo(() => (isArray ? [...itemsOf(text).entries()] : membersOf(text)), [text, isArray]);
  const startsOpen =
    depth === 0 || mark !== undefined || (depth < 12 && (isParentSmall || (depth < 3 && typeof label === 'string')));
  const [open, setOpen] = useState(startsOpen);
  const [limit, setLimit] = useState(Math.max(PAGE_SIZE, typeof mark?.[0] === 'number' ? mark[0] + 1 : 0));
  const isMarked = mark && !children.some(([key]) => String(key) === String(mark[0]));
  const count = children.length || '';
  const summary = useMemo(() => {
    if (open || !count) return isArray ? `[${count}]` : `{${count}}`;
    return isArray ? `(${count}) ${preview(text)}` : preview(text);
  }, [text, isArray, open, count]);
  return (
    <div ref={isMarked ? scrollToMarked : undefined} className={isMarked ? 'rounded bg-warn-soft' : ''}>
      <button
        type="button"
        data-repeatable
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full text-left select-text"
      >
        <ChevronRight
          size={12}
          aria-hidden
          className={`mt-1 mr-1 shrink-0 text-muted ${open ? 'rotate-90' : ''} ${count ? '' : 'invisible'}`}
        />
        <span className={open ? '' : 'line-clamp-1 break-all'}>
          <Label label={label} />
          <span className="text-muted">{summary}</span>
        </span>
      </button>
      {open && (
        <div className="ml-1.5 border-l pl-1.5">
          {children.slice(0, limit).map(([key, value], index) => (
            <Node
              // biome-ignore lint/suspicious/noArrayIndexKey: keys may repeat
              key={index}
              text={value}
              label={key}
              depth={depth + 1}
              isParentSmall={text.length <= MAX_EXPANDED_LENGTH}
              mark={mark?.length && String(mark[0]) === String(key) ? mark.slice(1) : undefined}
            />
          ))}
          {children.length > limit && (
            <MoreButton
              label={t('{count, plural, one {# more entry} other {# more entries}}', {
                count: children.length - limit,
              })}
              onClick={() => setLimit(limit + PAGE_SIZE * 3)}
            />
          )}
        </div>
      )}
    </div>
  );
}

function Node(props: NodeProps) {
  const type = typeOf(props.text);
  return type === 'object' || type === 'array' ? <Branch {...props} /> : <Leaf {...props} />;
}

/** Valid JSON as a tree, with exact numbers and duplicate keys. `mark` highlights a path, or its nearest parent. */
export const JsonTree = memo(function JsonTree({ text, mark }: { text: string; mark?: JsonPath }) {
  return (
    <div className="wire">
      <Node text={text} depth={0} isParentSmall mark={mark} />
    </div>
  );
});
