import { t, translate } from '@mcp-inspect/i18n/translate';
import { formatPath } from '@mcp-inspect/json';
import type { Violation } from '@mcp-inspect/schema';

const LISTED = 5;

interface FormStatusProps {
  /** Why there is no JSON to send. */
  problem: string | undefined;
  violations: Violation[];
  /** Whether fields show the warnings that belong to them. */
  inline: boolean;
  untouched: boolean;
}

function Lines({ problem, violations, inline, untouched }: FormStatusProps) {
  if (problem) return <p className="text-bad">{problem}</p>;
  if (violations.length === 0) return null;
  if (untouched && violations.every(({ path }) => path.length > 0)) {
    const names = [...new Set(violations.map(({ path }) => formatPath(path)))];
    const fields = names.slice(0, LISTED).join(', ') + (names.length > LISTED ? ', …' : '');
    return <p className="text-muted">{t('To fill in: {fields}', { fields })}</p>;
  }
  const listed = violations.filter(({ path }) => !inline || path.length === 0).slice(0, LISTED);
  return (
    <div className="text-warn">
      <p>
        {t('{count, plural, one {# warning} other {# warnings}}. It can still be sent.', { count: violations.length })}
      </p>
      {listed.map(({ path, message }) => (
        <p key={JSON.stringify([path, message.code, message.params])}>
          {path.length > 0 && <span className="font-mono">{formatPath(path)}: </span>}
          {translate(message)}
        </p>
      ))}
    </div>
  );
}

export const FormStatus = ({ violations, ...props }: FormStatusProps) => (
  <div aria-live="polite" className="min-w-40 flex-1 py-1 text-xs wrap-anywhere">
    <Lines {...props} violations={violations.filter(({ unchecked }) => !unchecked)} />
    {violations
      .filter(({ unchecked }) => unchecked)
      .map(({ message }) => (
        <p key={message.code} className="text-muted">
          {translate(message)}
        </p>
      ))}
  </div>
);
