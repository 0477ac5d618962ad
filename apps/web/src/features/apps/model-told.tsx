import { t } from '@mcp-inspect/i18n/translate';
import { itemsOf, sliceAt } from '@mcp-inspect/json';
import { ContentBlock, JsonCard } from '../result/content-block.tsx';
import type { BridgeState } from './bridge.ts';
import { Section } from './section.tsx';

const MAX_BLOCKS = 10;

function Blocks({ content }: { content?: string }) {
  const blocks = itemsOf(content);
  return (
    <>
      {blocks.slice(0, MAX_BLOCKS).map((block, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the blocks never move
        <ContentBlock key={index} text={block} />
      ))}
      {blocks.length > MAX_BLOCKS && (
        <p className="text-muted">
          {t('Showing {shown} of {count} blocks. The log has all of them.', {
            shown: MAX_BLOCKS,
            count: blocks.length,
          })}
        </p>
      )}
    </>
  );
}

/** What a host would add to the conversation because of the view. */
export function ModelTold({ messages, modelContext }: Pick<BridgeState, 'messages' | 'modelContext'>) {
  if (messages.length === 0 && modelContext === undefined) return null;
  const structured = sliceAt(modelContext, ['structuredContent']);
  return (
    <Section title={t('What the model would be told')} isOpenAtFirst>
      {modelContext !== undefined && (
        <>
          <p className="text-xs text-muted">{t('Context for the next turn. Each update replaces the one before.')}</p>
          <Blocks content={sliceAt(modelContext, ['content'])} />
          {structured && <JsonCard label="structuredContent" text={structured} />}
        </>
      )}
      {messages.map(({ number, content }) => (
        <div key={number} className="space-y-2">
          <p className="text-xs text-muted">
            {t('Message {number}. A host sends it as if the user had typed it.', { number })}
          </p>
          <Blocks content={content} />
        </div>
      ))}
    </Section>
  );
}
