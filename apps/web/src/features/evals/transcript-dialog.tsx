import { t, translate } from '@mcp-inspect/i18n/translate';
import type { CaseReport } from '@mcp-inspect/inspector/contract';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect } from 'react';
import { useRoute } from '../../data/route.ts';
import { useSlots } from '../../data/slots.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { columnLabel } from './score.tsx';

export interface Transcripts {
  /** Whether this session's trace holds the transcripts. */
  hasTranscripts: boolean;
  trace?: string;
}

interface TranscriptDialogProps extends Transcripts {
  cell: CaseReport;
  index: number;
  onShow(index: number | undefined): void;
}

export function TranscriptDialog({ cell, index, onShow, hasTranscripts, trace }: TranscriptDialogProps) {
  const { Transcript } = useSlots();
  // A link in the transcript selects a row of the log, which this dialog covers.
  useEffect(() => useRoute.subscribe(() => onShow(undefined)), [onShow]);
  const result = cell.results[index];
  if (!result) return null;
  const count = cell.results.length;
  const actions = (
    <>
      <p className="min-w-0 flex-1 truncate text-xs text-muted">{columnLabel(cell)}</p>
      <Button data-repeatable icon={ChevronLeft} onClick={() => onShow((index + count - 1) % count)}>
        {t('Previous run')}
      </Button>
      <Button data-repeatable icon={ChevronRight} onClick={() => onShow((index + 1) % count)}>
        {t('Next run')}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t('{name}: run {number} of {count}', { name: cell.name, number: index + 1, count })}
      wide
      actions={actions}
      onClose={() => onShow(undefined)}
    >
      {result.status === 'passed' && <Notice tone="ok" title={t('This run passed.')} />}
      {result.status === 'failed' && (
        <Notice tone="bad" title={t('This run failed.')}>
          {result.reasons.map(({ text }) => translate(text)).join(' ')}
        </Notice>
      )}
      {hasTranscripts ? (
        <Transcript key={result.chat} chat={result.chat} />
      ) : (
        <Notice title={t('The transcript is in the trace of another session.')}>
          {trace && <p className="wire">{trace}</p>}
        </Notice>
      )}
    </Dialog>
  );
}
