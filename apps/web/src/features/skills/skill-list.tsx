import type { SkillSummary } from '@mcp-inspect/checks/browser';
import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { useState } from 'react';
import { showEntry } from '../../data/entry-id.ts';
import { useCatalogMarks } from '../../data/findings.ts';
import { useCatalogVersion, useIsLive } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useQuery } from '../../data/use-query.ts';
import { Badge } from '../../ui/badge.tsx';
import { FilterList } from '../../ui/filter-list.tsx';
import { RefreshButton } from '../../ui/refresh-button.tsx';
import { formatTokenEstimate } from '../result/tokens.ts';
import { describeStates } from './file-state.tsx';
import { GetForm } from './get-form.tsx';
import { VerifyButton } from './verify-button.tsx';

export function SkillList({ skills, selected }: { skills: SkillSummary[]; selected?: string }) {
  const { FindingMark } = useSlots();
  const marksOf = useCatalogMarks('skills');
  const [search, setSearch] = useState('');
  const version = useCatalogVersion();
  const isLive = useIsLive();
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

  const footer = (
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
  );
  return (
    <FilterList
      kind="skills"
      search={search}
      onSearch={setSearch}
      found={found}
      current={found.findIndex(({ uri }) => uri === selected)}
      onPick={({ uri }, byKey) => showEntry({ kind: 'skills', id: uri, occurrence: 0 }, { replace: byKey })}
      row={row}
      actions={<RefreshButton kinds={['skills']} />}
      footer={footer}
    />
  );
}
