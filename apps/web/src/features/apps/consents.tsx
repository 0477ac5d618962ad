import { formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { clip, itemsOf, sliceAt, stringAt } from '@mcp-inspect/json';
import { isValidHttpUrl } from '@mcp-inspect/protocol';
import { Download, ExternalLink } from 'lucide-react';
import { useEffect, useState } from 'react';
import { base64Blob, decodedSize, fileName, saveBlob, textBlob } from '../../data/blobs.ts';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';
import type { Consent } from './bridge.ts';

/** Reads a resource from the view's server, and gives the result as JSON. */
type ReadResource = (uri: string) => Promise<string>;

/** A view chooses when the button appears, so it could put it under a click that was meant for the view. */
const ARMING_MS = 500;

const openInTab = (url: string) => void open(url, '_blank', 'noopener,noreferrer');

function embeddedFile(resource: string | undefined) {
  const [uri, mimeType, text, blob = ''] = ['uri', 'mimeType', 'text', 'blob'].map((key) => stringAt(resource, [key]));
  const name = fileName(uri, mimeType, text === undefined ? 'bin' : 'txt');
  const size = text === undefined ? decodedSize(blob) : textBlob(text).size;
  return {
    label: `${name} · ${formatBytes(size)}`,
    save: () => saveBlob(text === undefined ? base64Blob(blob) : textBlob(text), name),
  };
}

/** A linked file is never fetched by us: a web address opens in a tab, and any other is read from the server. */
function fileOf(block: string, read: ReadResource): { label: string; save(): unknown } {
  if (stringAt(block, ['type']) === 'resource') return embeddedFile(sliceAt(block, ['resource']));
  const uri = stringAt(block, ['uri']) ?? '';
  if (isValidHttpUrl(uri)) return { label: new URL(uri).href, save: () => openInTab(uri) };
  async function save() {
    const [first] = itemsOf(sliceAt(await read(uri), ['contents']));
    if (!first) throw new Error(t('The server sent no contents for {uri}.', { uri: clip(uri) }));
    embeddedFile(first).save();
  }
  return { label: uri, save };
}

/** A link or a download that the view asked for. Nothing happens without a click. */
export function ConsentBar({ consent, read }: { consent: Consent; read: ReadResource }) {
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setArmed, ARMING_MS, true);
    return () => clearTimeout(timer);
  }, []);
  const isLink = 'url' in consent;
  const items = isLink
    ? [{ label: consent.url, save: () => openInTab(consent.url) }]
    : consent.contents.map((block) => fileOf(block, read));
  const accept = () => attempt(() => Promise.all(items.map(async ({ save }) => save())));
  return (
    <div
      role="alert"
      className="flex flex-wrap items-center justify-end gap-1.5 border-t bg-accent-soft py-1.5 pr-1.5 pl-2.5"
    >
      <div className="min-w-40 flex-1">
        <p className="font-medium">
          {isLink
            ? t('The view wants to open a link to {host}', { host: clip(new URL(consent.url).host) })
            : t('The view offers a download')}
        </p>
        <p className="wire">{items.map(({ label }) => clip(label, 200)).join('\n')}</p>
      </div>
      <Button onClick={() => consent.answer(false)}>{t('Decline')}</Button>
      <Button
        variant="primary"
        disabled={!isArmed}
        icon={isLink ? ExternalLink : Download}
        onClick={async () => consent.answer((await accept()) !== undefined)}
      >
        {isLink ? t('Open link') : t('Download')}
      </Button>
    </div>
  );
}
