import { formatPath } from '@mcp-inspect/json/path';
import { Notice } from '../../ui/notice.tsx';
import { useValidation } from '../form/use-validation.ts';
import type { BlockProps } from './content-block.tsx';
import { useIsFindingShown } from './shown-findings.tsx';
import { TextCard } from './text-card.tsx';
import { isTruncated } from './value-source.ts';

const MAX_PROBLEMS = 10;

export function StructuredContent({ text, source, schema }: BlockProps & { schema?: string }) {
  const violations = useValidation(schema, isTruncated(source) ? undefined : text);
  const [first] = violations ?? [];
  const isTold = useIsFindingShown('output-schema-mismatch');

  function verdict() {
    if (!schema) return null;
    if (isTruncated(source)) return <p className="text-xs text-muted">Too large to check against outputSchema here.</p>;
    if (first?.unchecked) return <p className="text-xs text-muted">{first.message}</p>;
    if (!violations) return <p className="text-xs text-muted">Checking against outputSchema…</p>;
    if (!first) return <p className="text-xs text-ok">Matches outputSchema.</p>;
    const list = (
      <>
        {violations.slice(0, MAX_PROBLEMS).map(({ path, message }) => (
          <p key={`${path} ${message}`}>
            <code className="text-xs">{formatPath(['structuredContent', ...path])}</code>: {message}
          </p>
        ))}
        {violations.length > MAX_PROBLEMS && <p>and {violations.length - MAX_PROBLEMS} more</p>}
      </>
    );
    if (!isTold)
      return (
        <Notice tone="warn" title="It does not match outputSchema">
          {list}
        </Notice>
      );
    // The finding names only the first.
    return violations.length > 1 && <div className="space-y-1 text-muted">{list}</div>;
  }

  const mark = first?.unchecked ? undefined : first?.path;
  return (
    <TextCard label="structuredContent" text={text} source={source} format="JSON" mark={mark}>
      {verdict()}
    </TextCard>
  );
}
