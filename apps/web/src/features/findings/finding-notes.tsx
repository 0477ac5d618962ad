import type { Finding, Subject } from '@mcp-inspect/checks/browser';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { useLayoutEffect, useMemo, useState } from 'react';
import { useFindingsVersion } from '../../data/findings.ts';
import { useSessionId } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Prose } from '../../ui/prose.tsx';
import { SeverityIcon } from '../../ui/severity-icon.tsx';
import { NO_SHOWN_FINDINGS, shownFindings } from '../result/shown-findings.tsx';
import { EvidenceLinks } from './evidence.tsx';

const BACKGROUNDS = { error: 'bg-bad-soft', warning: 'bg-warn-soft', hint: 'bg-panel' };
/** More notes would push the form out of sight. */
const MAX_NOTES_ABOVE_FORM = 2;

function Note({ finding: { rule, severity, message, fix, evidence, count } }: { finding: Finding }) {
  return (
    <details className={`group rounded-md px-2.5 py-1 ${BACKGROUNDS[severity]}`}>
      <summary className="flex gap-2">
        <SeverityIcon severity={severity} className="mt-1" />
        <span className="min-w-0 flex-1 wrap-anywhere not-group-open:line-clamp-2">
          <Prose text={translate(message)} />
        </span>
        <span className="link shrink-0 text-xs/5 group-open:hidden">{t('Fix')}</span>
      </summary>
      <div className="space-y-1 py-1 pl-5.25 wrap-anywhere">
        <p>
          <Prose text={translate(fix)} />
        </p>
        <p className="flex flex-wrap gap-x-3 text-xs text-muted">
          <span className="font-mono">{rule}</span>
          {evidence[0] && <EvidenceLinks evidence={evidence[0]} />}
          {count > 1 && t('{count, number} times', { count })}
        </p>
      </div>
    </details>
  );
}

/** Short notes for the findings of one log row or catalog entry. They appear with that row or entry. */
export function FindingNotes({ row, subject, inLog }: { row?: number; subject?: Subject; inLog?: boolean }) {
  const isResult = row !== undefined && !inLog;
  const session = useSessionId();
  const version = useFindingsVersion();
  const { data } = useQuery('findings', version === undefined ? undefined : { row, subject }, version);
  const findings = useMemo(() => data?.filter(({ muted }) => !muted) ?? [], [data]);
  useLayoutEffect(() => {
    if (!isResult) return;
    shownFindings.set(session, { row, findings });
    return () => shownFindings.set(session, NO_SHOWN_FINDINGS);
  }, [session, isResult, row, findings]);
  const [showsAll, setShowsAll] = useState(false);
  const inResult = shownFindings.useValue((state) => state);
  // Do not repeat a finding that the result on screen already shows.
  const isInResult = ({ key }: Finding) =>
    (subject || inResult.row === row) && inResult.findings.some((each) => each.key === key);
  const shown = isResult
    ? findings
    : findings.filter((finding) => !(finding.earlier && subject) && !isInResult(finding));
  if (shown.length === 0) return null;
  const listed =
    subject && !showsAll && shown.length > MAX_NOTES_ABOVE_FORM + 1 ? shown.slice(0, MAX_NOTES_ABOVE_FORM) : shown;
  return (
    <ul aria-label={t('Findings here')} className="space-y-1">
      {listed.map((finding) => (
        <li key={finding.key}>
          <Note finding={finding} />
        </li>
      ))}
      {listed.length < shown.length && (
        <li>
          <button type="button" className="link px-2.5 text-xs" onClick={() => setShowsAll(true)}>
            {t('Show {count, number} more findings', { count: shown.length - listed.length })}
          </button>
        </li>
      )}
    </ul>
  );
}
