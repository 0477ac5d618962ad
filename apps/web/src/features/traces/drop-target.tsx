import { t } from '@mcp-inspect/i18n/translate';
import { FileClock } from 'lucide-react';
import { useEffect, useState } from 'react';
import { EmptyState } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';

/** File inputs and editors handle their own drops, so the page ignores files that are dragged over them. */
const isForPage = ({ dataTransfer, target }: DragEvent) =>
  dataTransfer?.types.includes('Files') && !(target as Element).closest?.('input[type=file], [contenteditable=true]');

/** Opens a file that is dropped anywhere on the page. If `openOther` returns false, the file is opened as a trace. */
export function DropTarget({ openOther }: { openOther(file: File): Promise<boolean> }) {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent) {
      const shouldHandle = Boolean(isForPage(event)) && !event.defaultPrevented;
      setOver(
        shouldHandle && (event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null)),
      );
      if (!shouldHandle) return;
      event.preventDefault();
      const files = event.type === 'drop' ? [...(event.dataTransfer?.files ?? [])] : [];
      for (const file of files)
        attempt(async () => {
          if (!(await openOther(file))) await (await import('./open-file.ts')).openFile(file);
        });
    }
    const controller = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: controller.signal });
    return () => controller.abort();
  }, [openOther]);
  if (!isOver) return null;
  return (
    <div className="pointer-events-none fixed inset-3 z-40 rounded-xl border-2 border-dashed border-accent bg-accent-soft/95">
      <EmptyState icon={FileClock} title={t('Drop a trace or a config file to open it')}>
        {t('It is only shown. No command in it is run.')}
      </EmptyState>
    </div>
  );
}
