import { sentenceGap, t } from '@mcp-inspect/i18n/translate';
import { clip, isSameJson, itemsOf, membersOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import { META } from '@mcp-inspect/protocol';
import { type ComponentType, useMemo, useState } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { rich } from '../../ui/rich.tsx';
import { type BlockProps, ContentBlock, JsonCard, ResourceContents } from './content-block.tsx';
import { isWrappedString, repeatsStructured } from './repeated-text.ts';
import { UnlessFindingShown } from './shown-findings.tsx';
import { StructuredContent } from './structured-content.tsx';
import { isTruncated, sourceAt } from './value-source.ts';

const PAGE_SIZE = 25;

function PromptMessage({ text, source }: BlockProps) {
  const role = stringAt(text, ['role']);
  const content = sliceAt(text, ['content']);
  return (
    <div className={`space-y-1 border-l-2 pl-2.5 ${role === 'assistant' ? 'border-accent' : 'border-edge'}`}>
      <Badge tone={role === 'assistant' ? 'accent' : 'neutral'}>
        {role === undefined ? t('no role') : clip(role, 40)}
      </Badge>
      <ContentBlock text={content ?? text} source={content ? sourceAt(source, 'content') : source} />
    </div>
  );
}

const PARTS: Record<string, { key: string; Part: ComponentType<BlockProps> }> = {
  'tools/call': { key: 'content', Part: ContentBlock },
  'resources/read': { key: 'contents', Part: ResourceContents },
  'prompts/get': { key: 'messages', Part: PromptMessage },
};

function Parts({ text, source, Part }: BlockProps & { Part: ComponentType<BlockProps> }) {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const items = itemsOf(text);
  return (
    <>
      {items.slice(0, limit).map((item, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a result never changes
        <Part key={index} text={item} source={sourceAt(source, index)} />
      ))}
      {items.length > limit ? (
        <Button onClick={() => setLimit(limit + PAGE_SIZE)}>
          {t('Show more ({count} left)', { count: items.length - limit })}
        </Button>
      ) : (
        source?.cuts.some(({ path }) => path.length === 0) && (
          <Notice>{t('Only the start of this list is shown. Open Raw to see all of it.')}</Notice>
        )
      )}
    </>
  );
}

/** `structuredContent` and the content blocks of one result: one view, if they say the same. */
function StructuredResult({ text, list, source, schema }: BlockProps & { list: string; schema?: string }) {
  const isCut = isTruncated(source);
  const repeats = useMemo(() => !isCut && repeatsStructured(itemsOf(list), text), [isCut, list, text]);
  const [showsBoth, setShowsBoth] = useState(false);
  const isMerged = repeats && !showsBoth;
  const asText =
    isMerged && isWrappedString(text)
      ? { text: stringAt(text, ['result']) ?? '', source: sourceAt(source, 'structuredContent', 'result') }
      : undefined;
  const note = repeats && (
    <p className="text-xs text-muted">
      {asText ? t('structuredContent only repeats this text.') : t('The text only repeats this.')}
      {sentenceGap()}
      <button type="button" className="link" onClick={() => setShowsBoth(!showsBoth)}>
        {showsBoth ? t('Show one') : t('Show both')}
      </button>
    </p>
  );
  return (
    <>
      <StructuredContent
        text={text}
        source={sourceAt(source, 'structuredContent')}
        schema={schema}
        note={note}
        asText={asText}
      />
      {!isMerged && <Parts text={list} source={sourceAt(source, 'content')} Part={ContentBlock} />}
    </>
  );
}

/** fastmcp adds this to every result that it wraps in `{"result": …}`. */
const WRAPPER_MARK = '{"wrap_result":true}';

/** Members that only repeat the status, or that every 2026-07-28 result has. Only the Raw view shows them. */
function isBoilerplate(key: string, value: string): boolean {
  if (key === '_meta')
    return membersOf(value).every(
      ([name, member]) => name === META.serverInfo || (name === 'fastmcp' && isSameJson(member, WRAPPER_MARK)),
    );
  return ['isError', 'resultType', 'ttlMs', 'cacheScope'].includes(key);
}

export function RenderedResult({
  method,
  text,
  source,
  outputSchema,
}: BlockProps & { method: string; outputSchema?: string }) {
  const parts = PARTS[method];
  if (!parts || typeOf(text) !== 'object') return <JsonCard label="result" text={text} source={source} />;
  const members = new Map(membersOf(text));
  const list = members.get(parts.key) ?? '[]';
  const isList = typeOf(list) === 'array';
  const structured = method === 'tools/call' ? members.get('structuredContent') : undefined;
  const description = stringAt(text, ['description']);
  const shown = [isList && parts.key, structured && 'structuredContent', description !== undefined && 'description'];
  const others = [...members].filter(([key, value]) => !shown.includes(key) && !isBoilerplate(key, value));
  return (
    <>
      {description && <p className="line-clamp-6 wrap-anywhere text-muted">{description}</p>}
      {isList && itemsOf(list).length === 0 && structured === undefined && (
        <UnlessFindingShown rules={['empty-result']}>
          <Notice tone="warn" title={t('The result has no content')}>
            {rich('A model would get nothing from it. Check that the handler has a <code>return</code> statement.', {
              code: (word) => <code>{word}</code>,
            })}
          </Notice>
        </UnlessFindingShown>
      )}
      {outputSchema && structured === undefined && members.get('isError') !== 'true' && (
        <UnlessFindingShown rules={['output-schema-mismatch']}>
          <Notice tone="warn" title={t('structuredContent is missing')}>
            {t('The tool declares an outputSchema, so its result must include structuredContent.')}
          </Notice>
        </UnlessFindingShown>
      )}
      {structured !== undefined ? (
        <StructuredResult text={structured} list={isList ? list : '[]'} source={source} schema={outputSchema} />
      ) : (
        isList && <Parts text={list} source={sourceAt(source, parts.key)} Part={parts.Part} />
      )}
      {others.slice(0, PAGE_SIZE).map(([key, value]) => (
        <JsonCard key={key} label={clip(key, 40)} text={value} source={sourceAt(source, key)} />
      ))}
    </>
  );
}
