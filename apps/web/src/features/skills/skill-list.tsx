import type { SkillSummary } from '@mcp-inspect/checks/browser';
import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { RefreshCw } from 'lucide-react';
import { useId, useState } from 'react';
import { showEntry } from '../../data/entry-id.ts';
import { useCatalogMarks } from '../../data/findings.ts';
import { useCanSend, useSessionCall, useSessionValue } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { Badge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/notice.tsx';
import { PickList } from '../../ui/pick-list.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { formatTokenEstimate } from '../result/tokens.ts';
import { describeStates } from './file-state.tsx';
import { GetForm } from './get-form.tsx';
import { VerifyButton } from './verify-button.tsx';

const ROW_HEIGHT = 44;

function RefreshButton() {
  const [call, canSend] = [useSessionCall(), useCanSend()];
  const refresh = () => attempt(() => call('refresh', { kind: 'skills' }));
  return <IconButton label={t('Refresh')} icon={RefreshCw} disabled={!canSend} onClick={refresh} />;
}

export function SkillList({ skills, selected }: { skills: SkillSummary[]; selected?: string }) {
  const { FindingMark } = useSlots();
  const marksOf = useCatalogMarks('skills');
  const listId = useId();
  const [search, setSearch] = useState('');
  const version = useSessionValue(({ overview }) => overview.catalogVersion);
  const isLive = useSessionValue(({ live }) => live !== undefined);
  const tokens = useQuery('skillsCost', {}, version).data;
  const wanted = search.trim().toLowerCase();
  const found = skills.filter((each) => `${each.uri} ${each.name} ${each.description}`.toLowerCase().includes(wanted));

  function row(skill: SkillSummary) {
    const { uri, name, isListed } = skill;
    return (
      <>
        <div className="flex items-center gap-1.5" title={clip(uri)}>
          <span className="truncate font-mono text-xs/5 font-medium">{name || clip(uri) || t('(no name)')}</span>{' '}
          {!isListed && <Badge>{t('not listed')}</Badge>}
          <FindingMark marks={marksOf({ kind: 'skills', id: uri })} />
        </div>
        <div className="h-4 truncate text-xs text-muted">{describeStates([skill])}</div>
      </>
    );
  }

  return (
    <div className="flex h-full flex-col bg-panel">
      <div className="toolbar gap-1 pr-1 pl-2">
        <input
          type="search"
          aria-label={t('Filter skills')}
          aria-controls={listId}
          placeholder={t('Filter skills')}
          className="field w-0 flex-1"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <RefreshButton />
      </div>
      {found.length === 0 && wanted && (
        <EmptyState title={t('Nothing matches')}>{t('The filter searches names and descriptions.')}</EmptyState>
      )}
      <PickList
        id={listId}
        label={t('The server’s skills')}
        count={found.length}
        current={found.findIndex(({ uri }) => uri === selected)}
        rowHeight={ROW_HEIGHT}
        className="flex-1"
        onPick={(index, byKey) =>
          showEntry({ kind: 'skills', id: found[index]?.uri ?? '', occurrence: 0 }, { replace: byKey })
        }
      >
        {(index) => row(found[index] as SkillSummary)}
      </PickList>
      <section aria-label={t('All skills')} className="mt-auto space-y-1.5 border-t p-2">
        <div className="text-xs text-muted tabular-nums">
          <p role="status">{t('Files: {states}', { states: describeStates(skills) || '0' })}</p>
          <p className="min-h-4">
            {tokens !== undefined && t('Always loaded: {cost}', { cost: formatTokenEstimate(tokens) })}
          </p>
        </div>
        {isLive && <VerifyButton className="w-full" />}
        {isLive && <GetForm />}
      </section>
    </div>
  );
}
