import { t, translate } from '@mcp-inspect/i18n/translate';
import { clip, itemsOf, objectText, sliceAt, stringAt } from '@mcp-inspect/json';
import type { Answer } from '@mcp-inspect/protocol';
import { draftToJson, type FormDraft } from '@mcp-inspect/schema';
import { useState } from 'react';
import { useDraft } from '../../data/drafts.ts';
import { useAsyncQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Notice, Spinner } from '../../ui/notice.tsx';
import { toast } from '../../ui/toasts.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { JsonCard } from '../result/content-block.tsx';
import { RenderedResult } from '../result/rendered-result.tsx';
import type { Bridge } from './bridge.ts';
import { Section } from './section.tsx';

const MAX_PAGES = 10;
const MAX_TOOLS = 200;

async function listTools(bridge: Bridge): Promise<{ tools: Map<string, string>; isCut: boolean }> {
  const tools = new Map<string, string>();
  let cursor: string | undefined;
  for (let page = 0; page < MAX_PAGES && (page === 0 || cursor); page++) {
    const answer = await bridge.askView('tools/list', JSON.stringify({ cursor }));
    if ('error' in answer) throw new Error(clip(stringAt(answer.error, ['message']) ?? answer.error, 300));
    for (const tool of itemsOf(sliceAt(answer.result, ['tools']))) {
      const name = stringAt(tool, ['name']);
      if (name === undefined) continue;
      if (tools.size === MAX_TOOLS && !tools.has(name)) return { tools, isCut: true };
      tools.set(name, tool);
    }
    cursor = stringAt(answer.result, ['nextCursor']);
  }
  return { tools, isCut: Boolean(cursor) };
}

function ToolAnswer({ answer }: { answer: Answer }) {
  if ('error' in answer) {
    return (
      <>
        <Notice tone="bad" title={t('The call failed')} />
        <JsonCard label="error" text={answer.error} />
      </>
    );
  }
  return (
    <>
      {sliceAt(answer.result, ['isError']) === 'true' && (
        <Notice tone="bad" title={t('The tool reported a failure (isError)')} />
      )}
      <RenderedResult method="tools/call" text={answer.result} />
    </>
  );
}

function ToolForm({ bridge, owner, name, tool }: { bridge: Bridge; owner: string; name: string; tool: string }) {
  const [draft, setDraft] = useDraft<FormDraft>(`view-tool ${clip(owner)} ${clip(name)}`);
  const [answer, setAnswer] = useState<Answer | 'waiting'>();
  const schema = sliceAt(tool, ['inputSchema']) ?? '{"type":"object"}';
  async function call() {
    const json = draftToJson(schema, draft);
    if ('problem' in json) return toast(translate(json.problem), { failed: true });
    setAnswer('waiting');
    setAnswer(await bridge.askView('tools/call', objectText({ name: JSON.stringify(name), arguments: json.text })));
  }
  return (
    <>
      <p className="line-clamp-4 wrap-anywhere text-muted empty:hidden">{stringAt(tool, ['description'])}</p>
      <SchemaForm schema={schema} draft={draft} onChange={setDraft} mode="Form" />
      <Button disabled={answer === 'waiting'} onClick={call}>
        {answer === 'waiting' && <Spinner />}
        {t('Call in the view')}
      </Button>
      {typeof answer === 'object' && <ToolAnswer answer={answer} />}
    </>
  );
}

/** The tools that the view itself offers to the host. `owner` is the server's tool that the view belongs to. */
export function ViewTools({ bridge, owner, version }: { bridge: Bridge; owner: string; version: number }) {
  // The delay joins a burst of changes into one request.
  const { latest, error } = useAsyncQuery(String(version), () => listTools(bridge), { delayMs: 100 });
  const tools = latest?.tools;
  const [chosen, setChosen] = useState('');
  const names = [...(tools?.keys() ?? [])];
  const name = tools?.has(chosen) ? chosen : names[0];
  return (
    <Section title={t('The view’s own tools')} note={error ? t('not listed') : tools && String(tools.size)}>
      {error && (
        <Notice tone="bad" title={t('The view declares tools, but did not list them')}>
          {error}
        </Notice>
      )}
      {!tools && !error && <p className="text-muted">{t('Waiting for the view’s list…')}</p>}
      {tools?.size === 0 && <p className="text-muted">{t('The view has no tools at the moment.')}</p>}
      {latest?.isCut && (
        <p className="text-muted">
          {t('The view lists more tools. At most {tools} are read, from {pages} pages.', {
            tools: MAX_TOOLS,
            pages: MAX_PAGES,
          })}
        </p>
      )}
      {name !== undefined && (
        <>
          <select
            aria-label={t('Tool of the view')}
            className="field max-w-full font-mono text-xs"
            value={name}
            onChange={({ target }) => setChosen(target.value)}
          >
            {names.map((each) => (
              <option key={each} value={each}>
                {clip(each)}
              </option>
            ))}
          </select>
          <ToolForm key={name} bridge={bridge} owner={owner} name={name} tool={tools?.get(name) as string} />
        </>
      )}
    </Section>
  );
}
