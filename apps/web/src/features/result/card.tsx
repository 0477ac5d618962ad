import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { saveBlob } from '../../data/blobs.ts';
import { IconButton } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';

interface CardProps {
  label: string;
  /** An address, a media type or a size. */
  details?: (string | undefined)[];
  actions?: ReactNode;
  children?: ReactNode;
}

/** The box around one part of a result. */
export function Card({ label, details = [], actions, children }: CardProps) {
  const detail = clip(details.filter(Boolean).join(' · '), 500);
  return (
    <div className="overflow-clip rounded-md border">
      <div className="flex h-8 items-center gap-1.5 bg-panel pr-1 pl-2.5">
        <span className="caption shrink-0">{label}</span>
        <span className="min-w-0 flex-1 truncate text-xs text-muted" title={detail}>
          {detail}
        </span>
        {actions}
      </div>
      {children && <div className="space-y-2 border-t p-2.5">{children}</div>}
    </div>
  );
}

export function DownloadButton({ name, load }: { name: string; load(): Blob | Promise<Blob> }) {
  const [busy, setBusy] = useState(false);
  async function download() {
    setBusy(true);
    await attempt(async () => saveBlob(await load(), name));
    setBusy(false);
  }
  return (
    <IconButton label={busy ? t('Downloading…') : t('Download')} icon={Download} disabled={busy} onClick={download} />
  );
}
