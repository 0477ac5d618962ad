import type { Mark } from '@mcp-inspect/checks/browser';
import { SEVERITIES } from '@mcp-inspect/checks/browser';
import { translate } from '@mcp-inspect/i18n/translate';
import { useSessionValue } from '../../data/session.ts';
import { Count } from '../../ui/badge.tsx';
import { SeverityIcon } from '../../ui/severity-icon.tsx';

/** The icon of the most severe finding of a log row or a catalog entry. */
export function FindingMark({ marks = [] }: { marks?: Mark[] }) {
  const worst = SEVERITIES.map((each) => marks.find(({ severity }) => severity === each)).find(Boolean);
  if (!worst) return null;
  return (
    <span
      title={marks.map(({ rule, message }) => `${rule}: ${translate(message)}`).join('\n')}
      className="ml-auto flex shrink-0 items-center gap-0.5 text-xs text-muted tabular-nums"
    >
      <SeverityIcon severity={worst.severity} />
      {marks.length > 1 && marks.length}
    </span>
  );
}

/** The count on the tab, in the colour of the most severe finding. */
export function FindingsCount() {
  const count = useSessionValue(({ findings }) => findings && findings.error + findings.warning + findings.hint);
  const tone = useSessionValue(({ findings }) => (findings?.error ? 'bad' : findings?.warning ? 'warn' : 'neutral'));
  if (count === undefined) return null;
  return <Count tone={tone}>{count}</Count>;
}
