import { t, translate } from '@mcp-inspect/i18n/translate';
import { formatPath } from '@mcp-inspect/json';
import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { useValidation } from '../form/use-validation.ts';
import type { BlockProps } from './content-block.tsx';
import { useIsFindingShown } from './shown-findings.tsx';
import { TextCard } from './text-card.tsx';
import { isTruncated } from './value-source.ts';

const MAX_PROBLEMS = 10;

interface StructuredContentProps extends BlockProps {
  schema?: string;
  /** Shown above the value, beside the verdict. */
  note?: ReactNode;
  /** The result's text, to show in place of a value that only wraps it. */
  asText?: BlockProps;
}

export function StructuredContent({ text, source, schema, note, asText }: StructuredContentProps) {
  const violations = useValidation(schema, isTruncated(source) ? undefined : text);
  const [first] = violations ?? [];
  const hasFinding = useIsFindingShown('output-schema-mismatch');

  function verdict() {
    if (!schema) return null;
    if (isTruncated(source))
      return <p className="text-xs text-muted">{t('Too large to check against outputSchema here.')}</p>;
    if (first?.unchecked) return <p className="text-xs text-muted">{translate(first.message)}</p>;
    if (!violations) return <p className="text-xs text-muted">{t('Checking against outputSchema…')}</p>;
    if (!first) return <p className="text-xs text-ok">{t('Matches outputSchema.')}</p>;
    const list = (
      <>
        {violations.slice(0, MAX_PROBLEMS).map(({ path, message }) => (
          <p key={JSON.stringify([path, message.code, message.params])}>
            <code className="text-xs">{formatPath(['structuredContent', ...path])}</code>: {translate(message)}
          </p>
        ))}
        {violations.length > MAX_PROBLEMS && (
          <p>
            {t('{count, plural, one {# more problem is} other {# more problems are}} not shown.', {
              count: violations.length - MAX_PROBLEMS,
            })}
          </p>
        )}
      </>
    );
    if (!hasFinding)
      return (
        <Notice tone="warn" title={t('It does not match outputSchema')}>
          {list}
        </Notice>
      );
    // The finding shows only the first violation, so list all violations if there are several.
    return violations.length > 1 && <div className="space-y-1 text-muted">{list}</div>;
  }

  const mark = first?.unchecked ? undefined : first?.path;
  return (
    <TextCard
      {...(asText ? { label: 'text', ...asText } : { label: 'structuredContent', text, source, format: 'json', mark })}
    >
      {(schema || note) && (
        <div className="flex flex-wrap gap-x-1 [&>div]:my-0.5 [&>div]:w-full">
          {verdict()}
          {note}
        </div>
      )}
    </TextCard>
  );
}
