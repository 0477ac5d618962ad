import { t } from '@mcp-inspect/i18n/translate';
import type { DiffLine } from '@mcp-inspect/json';

const SIDES = {
  ' ': { Tag: 'span', line: 'text-muted', mark: '' },
  '-': { Tag: 'del', line: 'bg-bad-soft', mark: 'bg-bad/25' },
  '+': { Tag: 'ins', line: 'bg-ok-soft', mark: 'bg-ok/25' },
} as const;

function Line({ line }: { line: DiffLine }) {
  if (line.sign === 'same')
    return (
      <div className="bg-panel px-2 font-sans text-muted">
        {t('{count, plural, one {# unchanged line} other {# unchanged lines}}', { count: line.count })}
      </div>
    );
  const { Tag, line: tint, mark } = SIDES[line.sign];
  const [start, differing, end] = line.text;
  return (
    <div className={`flex gap-1.5 px-2 ${tint}`}>
      <span aria-hidden className="w-2 shrink-0 select-none">
        {line.sign === '-' ? '−' : line.sign}
      </span>
      <Tag className="min-w-0 no-underline">
        {start}
        {differing && <mark className={`rounded-xs text-ink ${mark}`}>{differing}</mark>}
        {end}
      </Tag>
    </div>
  );
}

export function DiffLines({ lines }: { lines: DiffLine[] }) {
  return (
    <div className="wire overflow-hidden rounded-md border">
      {lines.map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: lines have no id, and may repeat
        <Line key={index} line={line} />
      ))}
    </div>
  );
}
