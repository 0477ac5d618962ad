import { t } from '@mcp-inspect/i18n/translate';
import { Cable } from 'lucide-react';
import { useTapAddress } from '../../data/taps.ts';
import { CopyButton } from '../../ui/copy.tsx';
import { EmptyState } from '../../ui/notice.tsx';

/** Fills the pane of a running tap until the handshake is complete. */
export function WaitingForHost() {
  const address = useTapAddress();
  if (!address) {
    return (
      <EmptyState icon={Cable} title={t('The host has started the server')}>
        <p>{t('The handshake is not complete yet. The log below shows the messages so far.')}</p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Cable} title={t('Waiting for a host')}>
      <p>
        {t('In the host, replace the server’s address with this one. The host’s requests appear in the log below.')}
      </p>
      <p className="flex items-center justify-center gap-1">
        <code className="wire text-ink">{address}</code>
        <CopyButton label={t('Copy the address')} text={address} />
      </p>
    </EmptyState>
  );
}
