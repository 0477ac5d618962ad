import { formatBytes, formatTime } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { JsonPath } from '@mcp-inspect/json';
import type { EntrySummary } from '@mcp-inspect/trace';
import { Download } from 'lucide-react';
import { saveBlob } from '../../data/blobs.ts';
import { useSessionCall } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { Direction } from './direction.tsx';
import { EventFacts } from './event-facts.tsx';
import { oneLine } from './exact-runs.ts';
import { ExactText } from './exact-text.tsx';
import { entryTitle, senderOf } from './labels.ts';
import { fetchBodyBlob, fetchBodyText } from './whole-body.ts';

const BODY_VIEWS = ['tree', 'text'] as const;
export type BodyView = (typeof BODY_VIEWS)[number];
const BODY_VIEW_LABELS = { tree: t('Tree'), text: t('Exact text') };

export interface BodyViewProps {
  view: BodyView;
  setView(view: BodyView): void;
}

/** One entry with its body. `mark` is the JSON path to highlight. */
export function EntryView({ entry, mark, view, setView }: { entry: EntrySummary; mark?: JsonPath } & BodyViewProps) {
  const call = useSessionCall();
  const { seq, member } = entry;
  const { data: body, error } = useQuery('body', { seq, member });
  const isBytes = body !== undefined && 'base64' in body.event && body.event.base64 !== undefined;
  const hasTree = body?.isJson === true && /^\s*[[{]/.test(body.text);
  const showsTree = hasTree && view === 'tree';
  const fileName = `event-${seq}.${isBytes ? 'bin' : hasTree ? 'json' : 'txt'}`;
  const facts = [
    entry.id && `id ${entry.id}`,
    member !== undefined && t('member {position} of a batch', { position: member + 1 }),
    entry.size > 0 && formatBytes(entry.size),
    t('at {seconds} s', { seconds: formatTime(entry.t) }),
  ];
  return (
    <div className="space-y-1">
      <div className="flex h-7 items-center gap-1.5 text-xs">
        <Direction from={senderOf(entry)} />
        <span className="max-w-[40%] shrink-0 truncate font-mono">{oneLine(entryTitle(entry))}</span>
        <span className="mr-auto truncate text-muted">{facts.filter(Boolean).join(' · ')}</span>
        {hasTree && (
          <Segmented
            label={t('Show as')}
            options={BODY_VIEWS}
            labels={BODY_VIEW_LABELS}
            value={view}
            onChange={setView}
          />
        )}
        <div className="-mr-2 flex">
          <CopyButton label={t('Copy the exact text')} text={() => fetchBodyText(call, entry)} />
          <IconButton
            label={t('Download')}
            icon={Download}
            onClick={() => attempt(async () => saveBlob(await fetchBodyBlob(call, entry, isBytes), fileName))}
          />
        </div>
      </div>
      {error && <Notice tone="bad" title={error} />}
      {isBytes && (
        <Notice tone="warn">
          {t(
            'Some bytes are not UTF-8, so they are shown in hex. On Windows, Python writes GBK or another local encoding. Set PYTHONUTF8=1 to make it write UTF-8.',
          )}
        </Notice>
      )}
      {showsTree && !body.complete && (
        <Notice>
          {t(
            'A preview is shown, with long values shortened. Use Exact text, Copy or Download to get the full message.',
          )}
        </Notice>
      )}
      {body && (showsTree ? <JsonTree text={body.text} mark={mark} /> : <ExactText entry={entry} body={body} />)}
      {body && <EventFacts event={body.event} />}
    </div>
  );
}
