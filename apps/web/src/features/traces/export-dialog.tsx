import { errorText, formatBytes } from '@mcp-inspect/i18n';
import { sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import type { ExportChoice, ExportFormat } from '@mcp-inspect/inspector/contract';
import { startOf } from '@mcp-inspect/json';
import { useEffect, useRef, useState } from 'react';
import { saveBlob, textBlob } from '../../data/blobs.ts';
import { type SessionCall, useSessionCall, useSessionValue } from '../../data/session.ts';
import { sessionName } from '../../data/session-name.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Notice, Spinner } from '../../ui/notice.tsx';
import { countMasked, MaskedList } from './masked-list.tsx';

const FORMATS: [ExportFormat, string][] = [
  ['html', t('This viewer and the trace in one file. Anyone can open it, offline.')],
  ['jsonl', t('The trace itself, for mcp-inspect open, check and diff.')],
  ['har', t('Requests and responses, for a browser’s network panel.')],
];

async function* piecesOf(call: SessionCall, choice: ExportChoice): AsyncGenerator<Blob> {
  const download = await call('startExport', choice);
  for (let text = await call('exportPiece', download); text !== null; text = await call('exportPiece', download))
    yield textBlob(text);
}

function Secrets({ onShowInLog }: { onShowInLog(): void }) {
  const { data: masked, error } = useQuery('findSecrets', {});
  if (error) return <Notice tone="bad">{error}</Notice>;
  if (!masked) return <p className="text-muted">{t('Looking for secrets…')}</p>;
  const found =
    masked.length > 0
      ? t('Secrets will be replaced with {mask} in {count, plural, one {# place} other {# places}}.', {
          mask: '[masked]',
          count: countMasked(masked),
        })
      : t('No secrets were found.');
  return (
    <>
      <p className="text-muted">
        {found}
        {sentenceGap()}
        {t('The search can miss secrets, so read the file before you share it.')}
      </p>
      {masked.length > 0 && <MaskedList masked={masked} onShowInLog={onShowInLog} />}
    </>
  );
}

export function ExportDialog({ onClose }: { onClose(): void }) {
  const call = useSessionCall();
  const name = useSessionValue(sessionName) ?? '';
  const [choice, setChoice] = useState<ExportChoice>({ format: 'html', mask: true });
  const [{ bytes, error }, setProgress] = useState<{ bytes?: number; error?: string }>({});
  const isMounted = useRef(true);
  useEffect(
    () => () => {
      isMounted.current = false;
    },
    [],
  );

  async function save() {
    let file = textBlob('');
    setProgress({ bytes: 0 });
    for await (const piece of piecesOf(call, choice)) {
      if (!isMounted.current) return;
      file = new Blob([file, piece], { type: piece.type });
      setProgress({ bytes: file.size });
    }
    saveBlob(file, `${startOf(name.replace(/[^\p{L}\p{N}_-]+/gu, '-'), 60)}-trace.${choice.format}`);
    onClose();
  }

  const actions = (
    <>
      <p role="status" className="flex flex-1 items-center gap-2 text-muted">
        {bytes !== undefined && <Spinner />}
        {bytes !== undefined && t('Exporting… {size}', { size: formatBytes(bytes) })}
      </p>
      <Button onClick={onClose}>{t('Cancel')}</Button>
      <Button
        variant="primary"
        disabled={bytes !== undefined}
        onClick={() => save().catch((failure) => setProgress({ error: translate(errorText(failure)) }))}
      >
        {t('Save {format}', { format: choice.format.toUpperCase() })}
      </Button>
    </>
  );
  return (
    <Dialog title={t('Export the trace')} actions={actions} onClose={onClose}>
      <fieldset aria-label={t('Format')} className="divide-y overflow-hidden rounded-lg border">
        {FORMATS.map(([format, description]) => (
          <label key={format} className="flex items-center gap-2.5 px-3 py-2 has-checked:bg-accent-soft">
            <input
              type="radio"
              name="format"
              checked={format === choice.format}
              onChange={() => setChoice({ ...choice, format })}
            />
            <span className="w-12 shrink-0 font-medium">{format.toUpperCase()}</span>{' '}
            <span className="text-muted">{description}</span>
          </label>
        ))}
      </fieldset>
      <label className="flex items-center gap-2 font-medium">
        <input type="checkbox" checked={choice.mask} onChange={() => setChoice({ ...choice, mask: !choice.mask })} />
        {t('Mask likely secrets')}
      </label>
      {choice.mask ? (
        <Secrets onShowInLog={onClose} />
      ) : (
        <Notice tone="warn">
          {t('The file will contain all messages and server output unchanged, including any passwords and keys.')}
        </Notice>
      )}
      <div role="alert" className="empty:hidden">
        {error && <Notice tone="bad">{error}</Notice>}
      </div>
    </Dialog>
  );
}
