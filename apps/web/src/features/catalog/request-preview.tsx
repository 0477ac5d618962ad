import { t } from '@mcp-inspect/i18n/translate';
import type { RequestDraft } from '@mcp-inspect/inspector/contract';
import { indent } from '@mcp-inspect/json';
import { useMemo, useState } from 'react';
import { useCanSend } from '../../data/session.ts';
import { useLiveQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { CodeEditor } from '../../ui/code-editor.tsx';
import { ClampedText } from '../result/large-value.tsx';
import { offlineFrame } from './copy-as.ts';

interface RequestPreviewProps {
  request?: RequestDraft;
  /** Why there is no request. */
  problem?: string;
  meta?: string;
  onMetaChange(meta: string | undefined): void;
}

export function RequestPreview({ request, problem, meta, onMetaChange }: RequestPreviewProps) {
  const canSend = useCanSend();
  // A live query, because the frame's id changes after every request.
  const { latest, error } = useLiveQuery('previewRequest', canSend ? request : undefined);
  const [open, setOpen] = useState(true);
  const frame = request && (canSend ? latest?.text : offlineFrame(request));
  const indented = useMemo(() => frame && indent(frame), [frame]);
  return (
    <section aria-label={t('Request preview')} className="relative border-t pt-2">
      <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)} className="space-y-1.5">
        <summary className="caption w-fit">{t('Request preview')}</summary>
        {meta !== undefined && <CodeEditor label="_meta" value={meta} onChange={onMetaChange} />}
        {(problem ?? error) ? (
          <p className="text-bad">{problem ?? error}</p>
        ) : (
          <div className="rounded-md bg-panel p-2">
            <ClampedText text={indented ?? ''} isJson />
          </div>
        )}
      </details>
      <Button
        variant="quiet"
        className="absolute top-1 right-0 h-6! text-xs"
        onClick={() => {
          setOpen(true);
          onMetaChange(meta === undefined ? '{}' : undefined);
        }}
      >
        {meta === undefined ? t('Edit _meta') : t('Remove _meta')}
      </Button>
    </section>
  );
}
