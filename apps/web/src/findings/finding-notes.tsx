import type { Finding, Subject } from '@mcp-inspect/checks/finding';
import { useQuery } from '../backend/use-query.ts';
import { Prose } from '../ui/prose.tsx';
import { EvidenceLinks } from './evidence.tsx';
import { useFindingsVersion } from './marks.tsx';
import { SeverityIcon } from './severity.tsx';

const GROUNDS = { error: 'bg-bad-soft', warning: 'bg-warn-soft', hint: 'bg-panel' };

function Note({ finding: { rule, severity, message, fix, evidence, count } }: { finding: Finding }) {
  return (
    <details className={`group rounded-md px-2.5 py-1 ${GROUNDS[severity]}`}>
      <summary className="flex gap-2">
        <SeverityIcon severity={severity} className="mt-1" />
        <span className="min-w-0 flex-1 wrap-anywhere not-group-open:line-clamp-2">
          <Prose text={message} />
        </span>
        <span className="link shrink-0 text-xs/5 group-open:hidden">Fix</span>
      </summary>
      <div className="space-y-1 py-1 pl-5.25 wrap-anywhere">
        <p>
          <Prose text={fix} />
        </p>
        <p className="flex flex-wrap gap-x-3 text-xs text-muted">
          <span className="font-mono">{rule}</span>
          {evidence[0] && <EvidenceLinks evidence={evidence[0]} />}
          {count > 1 && `${count.toLocaleString('en')} times`}
        </p>
      </div>
    </details>
  );
}

/** The findings of one log row or one catalog entry, in brief, where that row or entry is shown. */
export function FindingNotes({ row, subject }: { row?: number; subject?: Subject }) {
  const version = useFindingsVersion();
  const { data = [] } = useQuery('findings', version === undefined ? undefined : { row, subject }, version);
  const shown = data.filter(({ muted, earlier }) => !muted && !(earlier && subject));
  if (shown.length === 0) return null;
  return (
    <ul aria-label="Findings here" className="space-y-1">
      {shown.map((finding) => (
        <li key={finding.key}>
          <Note finding={finding} />
        </li>
      ))}
    </ul>
  );
}
