import { t } from '@mcp-inspect/i18n/translate';
import { useLiveQuery } from '../../data/use-query.ts';
import { Notice } from '../../ui/notice.tsx';
import { branchThrough } from './branches.ts';
import { Turn } from './turn.tsx';

/** A chat or an eval run, to read. `chat` is any turn of it. */
export function Transcript({ chat: id }: { chat: number }) {
  const { data: tree, error } = useLiveQuery('chat', { id });
  if (tree === null) return <Notice>{t('This session’s trace does not hold that transcript.')}</Notice>;
  if (!tree) return error && <Notice tone="bad" title={error} />;
  return (
    <div className="space-y-4">
      {branchThrough(tree, id).map((node) => (
        <Turn key={node.id} tree={tree} node={node} />
      ))}
    </div>
  );
}
