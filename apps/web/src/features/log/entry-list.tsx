import { t, translate } from '@mcp-inspect/i18n/translate';
import type { EntrySummary } from '@mcp-inspect/trace';
import { useState } from 'react';
import { Time } from '../../ui/time.tsx';
import { Direction } from './direction.tsx';
import { type BodyViewProps, EntryView } from './entry-view.tsx';
import { oneLine, oneLineWithSpaces } from './exact-runs.ts';
import { entryTitle, senderOf } from './labels.ts';
import { entryKey } from './log-state.ts';

const PAGE_SIZE = 100;

/** One line for each entry. Clicking an entry shows its body. */
export function EntryList({ entries, ...viewProps }: { entries: EntrySummary[] } & BodyViewProps) {
  const [open, setOpen] = useState<string>();
  const [limit, setLimit] = useState(PAGE_SIZE);
  return (
    <ul>
      {entries.slice(0, limit).map((entry) => {
        const key = entryKey(entry);
        return (
          <li key={key}>
            <button
              type="button"
              aria-expanded={open === key}
              onClick={() => setOpen(open === key ? undefined : key)}
              className="flex h-6 w-full items-center gap-1.5 rounded px-1 text-xs whitespace-nowrap hover:bg-hover aria-expanded:bg-accent-soft"
            >
              <span className="text-muted tabular-nums">
                <Time ms={entry.t} />
              </span>
              <Direction from={senderOf(entry)} />
              <span className="font-mono">{oneLine(entryTitle(entry))}</span>
              <span className="overflow-hidden font-mono text-ellipsis whitespace-pre text-muted">
                {(entry.type === 'stderr' ? oneLineWithSpaces : oneLine)(translate(entry.summary))}
              </span>
            </button>
            {open === key && (
              <div className="my-1 ml-1 border-l border-edge pl-3">
                <EntryView entry={entry} {...viewProps} />
              </div>
            )}
          </li>
        );
      })}
      {entries.length > limit && (
        <li>
          <button type="button" className="link p-1 text-xs" onClick={() => setLimit(limit + PAGE_SIZE)}>
            {t('Show more')}
          </button>
        </li>
      )}
    </ul>
  );
}
