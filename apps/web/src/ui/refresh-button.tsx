import { t } from '@mcp-inspect/i18n/translate';
import type { ListKind } from '@mcp-inspect/protocol';
import { RefreshCw } from 'lucide-react';
import { useCanSend, useSessionCall } from '../data/session.ts';
import { Button, IconButton } from './button.tsx';
import { attempt } from './toasts.tsx';

/** Asks the server for these lists again. An empty state has room to `showLabel`. */
export function RefreshButton({ kinds, showLabel }: { kinds: ListKind[]; showLabel?: boolean }) {
  const call = useSessionCall();
  const canSend = useCanSend();
  const refresh = () => attempt(() => Promise.all(kinds.map((kind) => call('refresh', { kind }))));
  if (!showLabel) return <IconButton label={t('Refresh')} icon={RefreshCw} disabled={!canSend} onClick={refresh} />;
  return (
    canSend && (
      <Button icon={RefreshCw} onClick={refresh}>
        {t('List again')}
      </Button>
    )
  );
}
