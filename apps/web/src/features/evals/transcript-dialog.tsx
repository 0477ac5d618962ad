import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import type { CaseReport } from '@mcp-inspect/inspector/contract';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useState } from 'react';
import { call } from '../../data/backend.ts';
import { navigate, showSession, useRoute } from '../../data/route.ts';
import { SessionScope } from '../../data/session-scope.tsx';
import { useSlots } from '../../data/slots.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';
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
  const [recording, setRecording] = useState<string>();
  // A link in the transcript selects a row of the log, which this dialog covers, and which may be the recording's.
  useEffect(() => {
    const unsubscribe = useRoute.subscribe(({ row }, before) => {
      unsubscribe();
      onShow(undefined);
      if (!recording || row === undefined || row === before.row) return;
      navigate({ row: before.row }, { replace: true });
      showSession(recording);
      navigate({ row }, { replace: true });
    });
    return unsubscribe;
  }, [onShow, recording]);
  const openTrace = (path: string) => attempt(async () => setRecording((await call('openTrace', { path })).session));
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
          {joinSentences(...result.reasons.map(({ text }) => translate(text)))}
        </Notice>
      )}
      {hasTranscripts ? (
        <Transcript key={result.chat} chat={result.chat} />
      ) : recording ? (
        <SessionScope id={recording}>
          <Transcript key={result.chat} chat={result.chat} />
        </SessionScope>
      ) : (
        <Notice title={t('The transcript is in the trace of another session.')}>
          <p className="wire">{trace}</p>
          {trace && <Button onClick={() => openTrace(trace)}>{t('Open that trace')}</Button>}
        </Notice>
      )}
    </Dialog>
  );
}
