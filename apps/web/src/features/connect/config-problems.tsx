import type { ConfigProblem } from '@mcp-inspect/config';
import { sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import { SeverityIcon } from '../../ui/severity-icon.tsx';

export function ConfigProblems({ problems, withLines }: { problems: ConfigProblem[]; withLines?: boolean }) {
  return problems.map(({ severity, message, fix, line }, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: problems have no id, and hold no state
    <p key={index} className="flex gap-1.5 text-xs wrap-anywhere">
      <SeverityIcon severity={severity} className="mt-0.5" />
      <span>
        {withLines && line ? t('Line {line}: {message}', { line, message }) : translate(message)}
        {sentenceGap()}
        <span className="text-muted">{translate(fix)}</span>
      </span>
    </p>
  ));
}
