import { t } from '@mcp-inspect/i18n/translate';
import { indent, parsePlain } from '@mcp-inspect/json';
import type { EntryRef } from '@mcp-inspect/trace';
import { useState } from 'react';
import { fetchBlob } from '../../data/blobs.ts';
import { useSessionCall } from '../../data/session.ts';
import { useQuery } from '../../data/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Card, DownloadButton } from './card.tsx';
import { ClampedText, LargeValue, PAGE_LENGTH } from './large-value.tsx';

/** A frame as it was on the wire. */
export function RawReply({ seq, member }: EntryRef) {
  const call = useSessionCall();
  const valueRef = { seq, member, path: [] };
  const { data: piece, error } = useQuery('valuePiece', { ...valueRef, offset: 0, length: PAGE_LENGTH });
  const [indented, setIndented] = useState(false);
  if (!piece) return error ? <Notice tone="bad" title={error} /> : null;
  const isWhole = piece.end === piece.total;
  const actions = (
    <>
      {isWhole && parsePlain(piece.text) !== undefined && (
        <Button variant="quiet" className="h-6! text-xs" aria-pressed={indented} onClick={() => setIndented(!indented)}>
          {t('Indent')}
        </Button>
      )}
      {isWhole && <CopyButton text={piece.text} />}
      <DownloadButton name="reply.json" load={() => fetchBlob(call, valueRef, 'text')} />
    </>
  );
  return (
    <Card label={t('frame')} details={[indented ? t('indented') : t('exact text')]} actions={actions}>
      {isWhole ? (
        <ClampedText text={indented ? indent(piece.text) : piece.text} />
      ) : (
        <LargeValue valueRef={valueRef} preview={piece.text} />
      )}
    </Card>
  );
}
