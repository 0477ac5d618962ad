import type { Translatable } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { FileWarning } from 'lucide-react';
import { EmptyState, Notice } from './notice.tsx';

/** Fills a tab whose file has a mistake. */
export function FileProblem({ title, path, problem }: { title: string; path: string; problem: Translatable }) {
  return (
    <EmptyState icon={FileWarning} title={title}>
      <p className="wire rounded-md bg-bad-soft p-2 text-left text-ink">{translate(problem)}</p>
      <p>{t('Nothing is written to {path} until you fix it. This tab updates when you save the file.', { path })}</p>
    </EmptyState>
  );
}

/** For the top of a dialog that would write to that file. */
export const FileProblemNotice = ({ problem }: { problem?: Translatable }) =>
  problem && (
    <div className="mb-3">
      <Notice tone="bad" title={t('Fix the file first. You can leave this dialog open.')}>
        <p className="wire">{translate(problem)}</p>
      </Notice>
    </div>
  );
