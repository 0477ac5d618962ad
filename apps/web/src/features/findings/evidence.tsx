import type { Evidence } from '@mcp-inspect/checks/browser';
import { t } from '@mcp-inspect/i18n/translate';
import { clip, formatPath } from '@mcp-inspect/json';
import { KIND_LABELS, showEntry } from '../../data/entry-id.ts';
import { showEvidence } from '../log/log-state.ts';

/** Links to the log row and the catalog entry where a finding occurred. */
export function EvidenceLinks({ evidence, withSubject }: { evidence: Evidence; withSubject?: boolean }) {
  const { row, seq, path, subject } = evidence;
  // An exported page has no Skills tab.
  const hasTab = !import.meta.env.IS_VIEWER || subject?.kind !== 'skills';
  return (
    <>
      {withSubject && subject && hasTab && (
        <button type="button" className="link" onClick={() => showEntry({ occurrence: 0, ...subject })}>
          {KIND_LABELS[subject.kind]} <span className="font-mono">{clip(subject.id, 60)}</span>
        </button>
      )}
      {row ? (
        <button type="button" className="link text-left wrap-anywhere" onClick={() => showEvidence(row, { seq }, path)}>
          {t('log row {row}', { row })}
          {path?.length ? <span className="font-mono">, {clip(formatPath(path), 100)}</span> : null}
        </button>
      ) : null}
    </>
  );
}
