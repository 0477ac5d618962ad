import { t } from '@mcp-inspect/i18n/translate';
import { asObject, indent, parsePlain } from '@mcp-inspect/json';
import { isForModel, MODEL_APIS, type ModelApi, modelDefinition } from '@mcp-inspect/protocol';
import { useMemo, useState } from 'react';
import type { EntryId } from '../../data/entry-id.ts';
import { useQuery } from '../../data/use-query.ts';
import { Notice } from '../../ui/notice.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { TextCard } from '../result/text-card.tsx';
import { formatTokenEstimate } from '../result/tokens.ts';

/** A tool as a model API would receive it. */
export function ModelView({ entry: { id, occurrence }, definition }: { entry: EntryId; definition: string }) {
  const [api, setApi] = useState<ModelApi>('Anthropic');
  const tokens = useQuery('toolCost', { id, occurrence }, definition).data;
  const text = useMemo(() => indent(modelDefinition(definition, api)), [definition, api]);
  if (!isForModel(asObject(parsePlain(definition))))
    return (
      <Notice>{t('A model never sees this tool, because its visibility lacks "model". It costs no tokens.')}</Notice>
    );
  return (
    <>
      <div className="flex items-center justify-between gap-2">
        <Segmented label={t('Model API')} options={MODEL_APIS} value={api} onChange={(next) => setApi(next)} />
        <span className="text-xs text-muted tabular-nums">{tokens ? formatTokenEstimate(tokens) : ''}</span>
      </div>
      <p className="text-xs text-muted">
        {t('A model sees only this definition of the tool. A host may add a prefix to its name or change its schema.')}
      </p>
      <TextCard label={t('as a model receives it')} text={text} format="json" />
    </>
  );
}
