import { formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { clip, dedent, indent, membersOf, sliceAt, stringAt } from '@mcp-inspect/json';
import { memo, useState } from 'react';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { TextCard } from '../result/text-card.tsx';

const HINTS = new Map<string, [label: string, tone?: Tone]>([
  ['readOnlyHint true', [t('read-only'), 'ok']],
  ['readOnlyHint false', [t('writes')]],
  ['destructiveHint true', [t('destructive')]],
  ['destructiveHint false', [t('not destructive')]],
  ['idempotentHint true', [t('idempotent')]],
  ['idempotentHint false', [t('not idempotent')]],
  ['openWorldHint true', [t('open world')]],
  ['openWorldHint false', [t('closed world')]],
]);

function Description({ text }: { text: string }) {
  const [expanded, setExpanded] = useState(false);
  const isLong = text.length > 400 || text.split('\n').length > 6;
  return (
    <div className="text-muted">
      <div className={isLong && !expanded ? 'max-h-20 overflow-clip mask-b-from-60%' : ''}>
        <Markdown text={clip(text, 50_000)} />
      </div>
      {isLong && (
        <button type="button" className="link text-xs" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
          {expanded ? t('Less') : t('Whole description')}
        </button>
      )}
    </div>
  );
}

/** An entry's title, annotations and description. */
export const EntryAbout = memo(function EntryAbout({ definition }: { definition: string }) {
  const title = stringAt(definition, ['title']) ?? stringAt(definition, ['annotations', 'title']);
  const [description, mimeType] = ['description', 'mimeType'].map((key) => stringAt(definition, [key]));
  const size = Number(sliceAt(definition, ['size']));
  const taskSupport = stringAt(definition, ['execution', 'taskSupport']);
  const annotations = [...new Map(membersOf(sliceAt(definition, ['annotations'])))].filter(
    ([key, value]) => key !== 'title' && value !== 'null',
  );
  return (
    <div className="space-y-1">
      <div className="flex flex-wrap items-center gap-1.5 empty:hidden">
        {title && <span className="font-medium wrap-anywhere">{clip(title)}</span>}
        {mimeType && <Badge>{clip(mimeType, 40)}</Badge>}
        {size >= 0 && <Badge>{formatBytes(size)}</Badge>}
        {taskSupport && taskSupport !== 'forbidden' && (
          <Badge tone="accent">{t('task {support}', { support: clip(taskSupport, 20) })}</Badge>
        )}
        {annotations.slice(0, 20).map(([key, value]) => {
          const exact = `${key}: ${value}`;
          const [label, tone] = HINTS.get(`${key} ${value}`) ?? [clip(exact, 44)];
          return (
            <Badge key={key} tone={tone} title={clip(exact)}>
              {label}
            </Badge>
          );
        })}
      </div>
      {description?.trim() ? (
        <Description text={dedent(description)} />
      ) : (
        <p className="text-muted italic">{t('No description.')}</p>
      )}
    </div>
  );
});

export const EntrySchema = memo(function EntrySchema({ definition }: { definition: string }) {
  const schemas = ['inputSchema', 'outputSchema'].map((key) => [key, sliceAt(definition, [key])] as const);
  return [...schemas, [t('as listed'), definition] as const].map(
    ([label, text]) => text && <TextCard key={label} label={label} text={indent(text)} format="json" />,
  );
});
