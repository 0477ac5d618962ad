import { t, translate } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import type { Detail, EntryChange } from '@mcp-inspect/trace';
import { KIND_LABELS, showEntry } from '../../data/entry-id.ts';
import { Badge } from '../../ui/badge.tsx';

const CHANGE_TONES = { added: 'ok', removed: 'warn', changed: 'accent' } as const;

export const CHANGE_LABELS = { added: t('added'), removed: t('removed'), changed: t('changed') };

const Breaking = () => <Badge tone="bad">{t('breaking')}</Badge>;

function DetailLine({ path, message, breaking, before, after }: Detail) {
  return (
    <li className="flex flex-wrap items-baseline gap-x-2 wrap-anywhere">
      {path && <code className="font-mono text-xs">{path}</code>}
      <span className={breaking ? '' : 'text-muted'}>{translate(message)}</span>
      {before && <del className="wire rounded bg-bad-soft px-1 decoration-muted">{before}</del>}
      {after && <ins className="wire rounded bg-ok-soft px-1 no-underline">{after}</ins>}
      {breaking && <Breaking />}
    </li>
  );
}

function Subject({ kind, id, change }: EntryChange) {
  if (kind === 'instructions') return <span>{t('Instructions')}</span>;
  const name = clip(id) || t('(no name)');
  return (
    <span className="wrap-anywhere">
      <span className="text-xs text-muted">{KIND_LABELS[kind]} </span>
      {change === 'removed' ? (
        <span className="font-mono">{name}</span>
      ) : (
        <button type="button" className="name-link" onClick={() => showEntry({ kind, id, occurrence: 0 })}>
          {name}
        </button>
      )}
    </span>
  );
}

function ChangeRow(entry: EntryChange) {
  const { change, breaking, details } = entry;
  return (
    <li className="grid grid-cols-[4.5rem_minmax(8rem,16rem)_1fr] items-baseline gap-x-2 border-b px-3 py-1.5">
      <span>
        <Badge tone={CHANGE_TONES[change]}>{CHANGE_LABELS[change]}</Badge>
      </span>
      <Subject {...entry} />
      {change === 'removed' && breaking && (
        <span>
          <Breaking />
        </span>
      )}
      {details.length > 0 && (
        <ul className="min-w-0 space-y-0.5">
          {details.map((detail) => (
            <DetailLine key={JSON.stringify(detail)} {...detail} />
          ))}
        </ul>
      )}
    </li>
  );
}

export const ChangeList = ({ changes }: { changes: EntryChange[] }) => (
  <ul>
    {changes.map((change) => (
      <ChangeRow key={`${change.kind} ${change.id}`} {...change} />
    ))}
  </ul>
);
