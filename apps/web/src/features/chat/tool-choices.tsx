import { t } from '@mcp-inspect/i18n/translate';
import type { OfferedTool } from '@mcp-inspect/inspector/contract';
import { clip } from '@mcp-inspect/json';
import { Eye } from 'lucide-react';
import { useState } from 'react';
import { useDraftsLoaded, useFetchDrafts } from '../../data/drafts.ts';
import { useSessionId } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { toggled, useToolChoices } from './chat-state.ts';
import { useServerName } from './server-name.ts';

const PAGE_SIZE = 50;
const FILTER_FROM = 15;

/** Which tools of the session in scope are offered to the model, and which run without asking. */
export function ToolChoices({ tools, trustsReadOnly }: { tools: OfferedTool[]; trustsReadOnly: boolean }) {
  useFetchDrafts();
  const server = useServerName(useSessionId());
  const [{ without, allow }, change] = useToolChoices();
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(PAGE_SIZE);
  if (!useDraftsLoaded()) return null;
  if (tools.length === 0) return <p className="text-muted">{t('{server} lists no tools.', { server })}</p>;

  const left = new Set(without);
  const offerable = tools.filter(({ name }) => name !== undefined);
  const offered = offerable.filter(({ tool }) => !left.has(tool)).length;
  const matches = tools.filter(({ tool }) => tool.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <fieldset aria-label={t('Tools of {server}', { server })} className="@container min-w-0">
      <div className="flex items-center gap-2 border-b pb-1">
        <label className="flex min-w-0 flex-1 items-center gap-2">
          <input
            type="checkbox"
            aria-label={t('Offer all tools of {server}', { server })}
            checked={offered === offerable.length}
            ref={(input) => {
              if (input) input.indeterminate = offered > 0 && offered < offerable.length;
            }}
            onChange={({ target }) => change({ without: target.checked ? [] : tools.map(({ tool }) => tool) })}
          />
          <span className="truncate font-medium">{server}</span>
          <span className="text-xs whitespace-nowrap text-muted tabular-nums">
            {t('{offered, number} of {count, number}', { offered, count: offerable.length })}
          </span>
        </label>
        <span className="caption" title={t('An allowed tool runs without asking you')}>
          {t('Allow')}
        </span>
      </div>
      {tools.length >= FILTER_FROM && (
        <input
          type="search"
          aria-label={t('Filter the tools of {server}', { server })}
          placeholder={t('Filter…')}
          className="field my-1 w-full"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      {matches.slice(0, limit).map(({ tool, name, description, isReadOnly }, index) => {
        const isOffered = name !== undefined && !left.has(tool);
        const isTrusted = trustsReadOnly && isReadOnly;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a server may list a name twice
          <div key={`${index} ${tool}`} className="flex min-h-6 items-center gap-2 hover:bg-panel">
            <label title={clip(description ?? '', 500)} className="flex min-w-0 flex-1 items-center gap-2">
              <input
                type="checkbox"
                aria-label={t('Offer {tool}', { tool: clip(tool) })}
                checked={isOffered}
                disabled={name === undefined}
                onChange={() => change({ without: toggled(without, tool, isOffered) })}
              />
              <span className="min-w-0 text-xs">
                <span className={`block truncate font-mono ${isOffered ? '' : 'text-muted'}`}>{clip(tool)}</span>
                {name !== tool && (
                  <span className="block pb-1 wrap-anywhere text-muted">
                    {name === undefined ? t('Only its app may call it.') : t('The model sees {name}', { name })}
                  </span>
                )}
              </span>
            </label>
            {isReadOnly && (
              <span title={t('read-only')} className="text-xs whitespace-nowrap text-muted">
                <Eye size={14} className="@[17rem]:hidden" aria-hidden />
                <span className="@max-[17rem]:sr-only">{t('read-only')}</span>
              </span>
            )}
            <input
              type="checkbox"
              aria-label={t('Run {tool} without asking', { tool: clip(tool) })}
              className="mx-2.5 shrink-0"
              checked={isOffered && (isTrusted || allow.includes(tool))}
              disabled={!isOffered || isTrusted}
              onChange={({ target }) => change({ allow: toggled(allow, tool, target.checked) })}
            />
          </div>
        );
      })}
      {matches.length === 0 && <p className="text-muted">{t('No tool has that in its name.')}</p>}
      {matches.length > limit && (
        <Button variant="quiet" data-repeatable onClick={() => setLimit(limit + PAGE_SIZE)}>
          {t('Show more ({count} left)', { count: matches.length - limit })}
        </Button>
      )}
    </fieldset>
  );
}
