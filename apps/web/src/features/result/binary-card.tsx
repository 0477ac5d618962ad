import { formatBytes } from '@mcp-inspect/i18n/units';
import type { ValueRef } from '@mcp-inspect/trace/view/large-value-queries';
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
  label: string;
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
  if (text === undefined) return <p className="text-muted">This is not UTF-8 text. Download it to look inside.</p>;
  return (
    <>
      <p className="text-xs text-muted">Sent as a blob; decoded here from base64.</p>
      <ClampedText text={text} />
    </>
  );
}

/** Browsers tell every format but SVG from its bytes. SVG can hold scripts, so it gets an address with no origin. */
function addressOf(blob: Blob, isSvg: boolean): Promise<string> | string {
  return isSvg ? dataUrlOf(blob.slice(0, blob.size, SVG)) : URL.createObjectURL(blob);
}

/** The address of a value that was too large to come with its result. */
function useFetchedMedia(ref: ValueRef | undefined, isSvg: boolean): { url?: string; error?: string } {
  const call = useSessionCall();
  const { data: url, error } = useAsyncQuery(ref && JSON.stringify([ref, isSvg]), async (signal) => {
    const blob = await fetchBlob(call, ref as ValueRef, 'base64', signal);
    signal.throwIfAborted();
    const address = await addressOf(blob, isSvg);
    signal.addEventListener('abort', () => URL.revokeObjectURL(address));
    return address;
  });
  return { url, error };
}

/** Base64 data: shown or played if it is an image, a sound or text, and always there to download. */
export function BinaryCard({ label, base64, source, uri, mimeType }: BinaryCardProps) {
  const call = useSessionCall();
  const [mediaType, family] = /^(image|audio)\/[\w.+-]+/i.exec(mimeType ?? '') ?? [];
  const kind = family?.toLowerCase() ?? (label === 'image' || label === 'audio' ? label : undefined);
  const cut = isTruncated(source) ? source : undefined;
  const fetched = useFetchedMedia(kind && cut ? cut.ref : undefined, mediaType?.toLowerCase() === SVG);
  const [unreadable, setUnreadable] = useState(false);
  const [dimensions, setDimensions] = useState<string>();
  const src = cut ? fetched.url : `data:${mediaType ?? 'application/octet-stream'};base64,${base64}`;
  const size = cut ? Math.floor(((cut.cuts[0].length - 2) * 3) / 4) : decodedSize(base64);
  const load = () => (cut ? fetchBlob(call, cut.ref, 'base64') : base64Blob(base64));

  function content() {
    if (base64.startsWith('data:')) {
      return (
        <Notice tone="warn" title="The data is a data: URL">
          Send the base64 alone, without the part up to the comma.
        </Notice>
      );
    }
    if (!kind) return !cut && TEXT_TYPE.test(mimeType ?? '') ? <DecodedText base64={base64} /> : undefined;
    if (unreadable || fetched.error) {
      return (
        <Notice tone="warn" title={`The browser cannot read this ${kind}`}>
          {fetched.error ??
            'Check that the data is the file’s bytes in base64, encoded once, or download it to look inside.'}
        </Notice>
      );
    }
    if (!src)
      return (
        <p className="flex items-center gap-2 text-muted">
          <Spinner /> Loading {formatBytes(size)}…
        </p>
      );
    const onError = () => setUnreadable(true);
    // biome-ignore lint/a11y/useMediaCaption: MCP carries no captions
    if (kind === 'audio') return <audio controls src={src} onError={onError} className="h-9 w-full" />;
    return (
      <img
        src={src}
        alt="Sent by the server"
        decoding="async"
        className="max-h-80 max-w-full rounded-sm bg-hover"
        onError={onError}
        onLoad={({ currentTarget: image }) => setDimensions(`${image.naturalWidth} × ${image.naturalHeight}`)}
      />
    );
  }

  return (
    <Card
      label={label}
      details={[uri, mimeType, dimensions, formatBytes(size)]}
      actions={<DownloadButton name={fileName(uri, mimeType, 'bin')} load={load} />}
    >
      {content()}
    </Card>
  );
}
