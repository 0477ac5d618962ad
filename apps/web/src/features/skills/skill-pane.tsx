import type { SkillDetail, SkillFileView } from '@mcp-inspect/checks/browser';
import { formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { File, Folder } from 'lucide-react';
import { useId } from 'react';
import { useIsLive } from '../../data/session.ts';
import { useSlots } from '../../data/slots.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { JsonTree } from '../../ui/json-tree.tsx';
import { PickList } from '../../ui/pick-list.tsx';
import { formatTokenEstimate } from '../result/tokens.ts';
import { FileStateBadge } from './file-state.tsx';
import { VerifyButton } from './verify-button.tsx';

const ROW_HEIGHT = 26;

function Cost({ uri }: { uri: string }) {
  const cost = useLiveQuery('skillCost', { uri }).data;
  const { files = 0, bytes = 0, counted = 0, tokens = 0 } = cost?.others ?? {};
  const others = files === 0 ? t('none') : counted > 0 ? formatTokenEstimate(tokens) : t('not counted');
  const parts = [
    [t('Always loaded'), cost && formatTokenEstimate(cost.always), t('name and description')],
    [t('On use'), cost && (cost.onUse === undefined ? t('not counted') : formatTokenEstimate(cost.onUse)), 'SKILL.md'],
    [
      t('Other files'),
      cost && others,
      files > 0 && t('{counted} of {files} counted', { counted, files }),
      t('{size} in all. A text file is counted once it has been read.', { size: formatBytes(bytes) }),
    ],
  ] as const;
  return (
    <section
      aria-label={t('Context cost')}
      title={t('Estimated with the o200k tokenizer. Counts differ between models.')}
    >
      <dl className="grid grid-cols-[repeat(3,auto)] divide-x rounded-md border">
        {parts.map(([term, value, detail, title]) => (
          <div key={term} title={title} className="px-2.5 py-1.5">
            <dt className="caption">{term}</dt>
            <dd className="font-medium tabular-nums">{value ?? '…'}</dd>
            <dd className="text-xs text-muted">{detail}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function FileRow({ file: { path, state, size, digest } }: { file: SkillFileView }) {
  const Icon = state ? File : Folder;
  return (
    <div className="flex items-center gap-2" title={state ? digest : t('List it with resources/directory/read')}>
      <Icon size={13} className="shrink-0 text-muted" aria-hidden />
      <span className="min-w-0 flex-1 truncate font-mono text-xs">{clip(path)}</span>{' '}
      {size !== undefined && <span className="shrink-0 text-xs text-muted tabular-nums">{formatBytes(size)}</span>}{' '}
      {state && <FileStateBadge state={state} />}
    </div>
  );
}

interface SkillPaneProps {
  skill: SkillDetail;
  /** Absent while the reply to `skills/get` is shown. */
  file?: SkillFileView;
  onPick(file: SkillFileView): void;
  onGet(): void;
}

export function SkillPane({ skill, file, onPick, onGet }: SkillPaneProps) {
  const { FindingNotes } = useSlots();
  const { uri, name, description, frontmatter, files } = skill;
  const listId = useId();
  const isLive = useIsLive();
  return (
    <section aria-label={t('Selected skill')} className="flex h-full flex-col">
      <div className="toolbar gap-1 pr-1">
        <h2 className="min-w-0 flex-1 truncate font-mono font-semibold">{name || t('(no name)')}</h2>
        <Button
          variant="quiet"
          className="font-mono text-xs"
          aria-pressed={!file}
          title={t('Show the entry that skills/get gives')}
          onClick={onGet}
        >
          skills/get
        </Button>
        {isLive && <VerifyButton uri={uri} />}
      </div>
      <div className="min-h-0 flex-1 space-y-2.5 overflow-y-auto p-3">
        <div>
          <p className="wire text-muted">{clip(uri, 500)}</p>
          <p className="line-clamp-3 wrap-anywhere">{description}</p>
        </div>
        <FindingNotes subject={{ kind: 'skills', id: uri }} />
        <Cost uri={uri} />
        <PickList
          id={listId}
          label={t('Files')}
          count={files.length}
          current={file ? files.indexOf(file) : -1}
          rowHeight={ROW_HEIGHT}
          className="max-h-80 rounded-md border"
          onPick={(index) => onPick(files[index] as SkillFileView)}
        >
          {(index) => <FileRow file={files[index] as SkillFileView} />}
        </PickList>
        {frontmatter && (
          <div>
            <h3 className="caption">{t('Front matter in the entry')}</h3>
            <JsonTree text={frontmatter} />
          </div>
        )}
      </div>
    </section>
  );
}
