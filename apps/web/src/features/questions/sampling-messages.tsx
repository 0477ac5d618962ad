import { t } from '@mcp-inspect/i18n/translate';
import { clip, itemsOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import { memo, type ReactNode } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { ContentBlock } from '../result/content-block.tsx';

const SETTINGS = ['maxTokens', 'temperature', 'stopSequences', 'includeContext', 'toolChoice', 'modelPreferences'];

function Turn({ author, children }: { author: string; children: ReactNode }) {
  return (
    <li className="space-y-1.5">
      <Badge tone={author === 'user' ? 'accent' : 'neutral'}>{clip(author, 40)}</Badge>
      {children}
    </li>
  );
}

/** The system prompt, messages and settings of a sampling request. */
export const SamplingMessages = memo(function SamplingMessages({ params }: { params: string }) {
  const system = stringAt(params, ['systemPrompt']);
  const settings = SETTINGS.map((name) => [name, sliceAt(params, [name])]).filter(([, value]) => value);
  return (
    <section aria-label={t('Conversation')} className="min-w-0 space-y-3">
      <ol className="space-y-3">
        {system !== undefined && (
          <Turn author="system">
            <p className="wrap-anywhere whitespace-pre-wrap">{system}</p>
          </Turn>
        )}
        {itemsOf(sliceAt(params, ['messages'])).map((message, turn) => {
          const content = sliceAt(message, ['content']) ?? message;
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes
            <Turn key={turn} author={stringAt(message, ['role']) ?? t('no role')}>
              {(typeOf(content) === 'array' ? itemsOf(content) : [content]).map((block, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes
                <ContentBlock key={index} text={block} />
              ))}
            </Turn>
          );
        })}
      </ol>
      <dl className="wire grid grid-cols-[auto_1fr] gap-x-3">
        {settings.map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
});
