import { t } from '@mcp-inspect/i18n/translate';
import { REVISIONS } from '@mcp-inspect/protocol';
import { ChevronDown, RotateCw, Unplug } from 'lucide-react';
import { useIsLive, useSessionCall, useSessionValue } from '../data/session.ts';
import { ServerMenu } from '../features/connect/server-menu.tsx';
import { SettingsButton } from '../features/settings/settings-button.tsx';
import { WatchSwitch } from '../features/watch/watch-switch.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { attempt } from '../ui/toasts.tsx';
import { TerminalName } from './terminal-name.tsx';

export function SessionActions() {
  const call = useSessionCall();
  const isLive = useIsLive();
  const isUp = useSessionValue(({ overview }) => overview.phase === 'ready' || overview.phase === 'connecting');
  const pinned = useSessionValue(({ target }) => target?.protocol) ?? 'auto';
  if (!isLive) return null;
  const revisions = ['auto', ...REVISIONS].map((protocol) => ({
    label: protocol === 'auto' ? t('Restart and negotiate') : t('Restart on {protocol}', { protocol }),
    hint: protocol === pinned ? t('in use') : undefined,
    run: () => call('restart', { protocol }),
  }));
  return (
    <>
      <TerminalName />
      <WatchSwitch />
      <div className="flex">
        <Button variant="quiet" icon={RotateCw} className="pr-1!" onClick={() => attempt(() => call('restart', {}))}>
          {t('Restart')}
        </Button>
        <Menu label={t('Restart on another protocol')} icon={ChevronDown} iconOnly items={revisions} className="w-6!" />
      </div>
      <IconButton
        label={t('Disconnect')}
        icon={Unplug}
        disabled={!isUp}
        onClick={() => attempt(() => call('disconnect', {}))}
      />
      <SettingsButton />
      <ServerMenu />
      <span className="mx-1 h-4 border-l border-edge" />
    </>
  );
}
