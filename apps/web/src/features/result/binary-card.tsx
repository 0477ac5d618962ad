import { formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import type { ValueRef } from '@mcp-inspect/trace';
import { useMemo, useState } from 'react';
import { base64Blob, base64Bytes, decodedSize, fetchBlob, fileName } from '../../data/blobs.ts';
import { useSessionCall } from '../../data/session.ts';
import { useAsyncQuery } from '../../data/use-query.ts';
import { Notice, Spinner } from '../../ui/notice.tsx';
import { dataUrlOf } from '../../ui/read-blob.ts';
import { Card, DownloadButton } from './card.tsx';
import { ClampedText } from './large-value.tsx';
import { isTruncated, type ValueSource } from './value-source.ts';

interface BinaryCardProps {
  /** The content block's `type`. */
  type: string;
  base64: string;
  source?: ValueSource;
  uri?: string;
  mimeType?: string;
}

const SVG = 'image/svg+xml';
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml)\s*(;|$)/i;

/** A Python resource that returns bytes arrives as a blob, even when it is text. */
function DecodedText({ base64 }: { base64: string }) {
  const text = useMemo(() => {
    try {
      return new TextDecoder('utf-8', { fatal: true }).decode(base64Bytes(base64));
    } catch {
      return undefined;
    }
  }, [base64]);
  if (text === undefined)
    return <p className="text-muted">{t('This is not UTF-8 text. Download it to see its contents.')}</p>;
  return (
    <>
      <p className="text-xs text-muted">{t('The server sent this as a blob. It is shown decoded from base64.')}</p>
      <ClampedText text={text} />
    </>
  );
}

/**
 * Browsers detect a media format from the bytes, but SVG needs an explicit type. SVG can contain scripts, so it gets a
 * data: URL, which does not share the page's origin.
 */
function mediaUrlOf(blob: Blob, isSvg: boolean): Promise<string> | string {
  return isSvg ? dataUrlOf(blob.slice(0, blob.size, SVG)) : URL.createObjectURL(blob);
}

/** Fetches media that was too large to be included in its result, and returns a URL for it. */
function useFetchedMedia(ref: ValueRef | undefined, isSvg: boolean): { url?: string; error?: string } {
  const call = useSessionCall();
  const { data: url, error } = useAsyncQuery(ref && JSON.stringify([ref, isSvg]), async (signal) => {
    const blob = await fetchBlob(call, ref as ValueRef, 'base64', signal);
    signal.throwIfAborted();
    const address = await mediaUrlOf(blob, isSvg);
    signal.addEventListener('abort', () => URL.revokeObjectURL(address));
    return address;
  });
  return { url, error };
}

/** Base64 data with a Download button. Images, audio and text are also shown. */
export function BinaryCard({ type, base64, source, uri, mimeType }: BinaryCardProps) {
  const call = useSessionCall();
  const [mediaType, family] = /^(image|audio)\/[\w.+-]+/i.exec(mimeType ?? '') ?? [];
  const kind = family?.toLowerCase() ?? (type === 'image' || type === 'audio' ? type : undefined);
  const truncated = isTruncated(source) ? source : undefined;
  const fetched = useFetchedMedia(kind && truncated ? truncated.ref : undefined, mediaType?.toLowerCase() === SVG);
  const [unreadable, setUnreadable] = useState(false);
  const [dimensions, setDimensions] = useState<string>();
  const src = truncated ? fetched.url : `data:${mediaType ?? 'application/octet-stream'};base64,${base64}`;
  const size = truncated ? Math.floor(((truncated.cuts[0].length - 2) * 3) / 4) : decodedSize(base64);
  const load = () => (truncated ? fetchBlob(call, truncated.ref, 'base64') : base64Blob(base64));

  function content() {
    if (base64.startsWith('data:')) {
      return (
        <Notice tone="warn" title={t('The data is a data: URL')}>
          {t('Send only the base64 text. Remove the comma and everything before it.')}
        </Notice>
      );
    }
    if (!kind) return !truncated && TEXT_TYPE.test(mimeType ?? '') ? <DecodedText base64={base64} /> : undefined;
    if (unreadable || fetched.error) {
      return (
        <Notice
          tone="warn"
          title={kind === 'audio' ? t('The browser cannot read this audio') : t('The browser cannot read this image')}
        >
          {fetched.error ??
            t('Check that the data is the file’s bytes, encoded in base64 only once. Download it to see its contents.')}
        </Notice>
      );
    }
    if (!src)
      return (
        <p className="flex items-center gap-2 text-muted">
          <Spinner /> {t('Loading {size}…', { size: formatBytes(size) })}
        </p>
      );
    const onError = () => setUnreadable(true);
    // biome-ignore lint/a11y/useMediaCaption: MCP carries no captions
    if (kind === 'audio') return <audio controls src={src} onError={onError} className="h-9 w-full" />;
    return (
      <img
        src={src}
        alt={t('Sent by the server')}
        decoding="async"
        className="max-h-80 max-w-full rounded-sm bg-hover"
        onError={onError}
        onLoad={({ currentTarget: image }) => setDimensions(`${image.naturalWidth} × ${image.naturalHeight}`)}
      />
    );
  }

  return (
    <Card
      label={type}
      details={[uri, mimeType, dimensions, formatBytes(size)]}
      actions={<DownloadButton name={fileName(uri, mimeType, 'bin')} load={load} />}
    >
      {content()}
    </Card>
  );
}
