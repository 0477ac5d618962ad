import { REVISIONS } from '@mcp-inspect/trace/protocol';
import { RotateCw, Unplug } from 'lucide-react';
import { useSessionCall, useSessionValue } from '../backend/session.ts';
import { ServerMenu } from '../connect/server-menu.tsx';
import { SettingsButton } from '../settings/settings-button.tsx';
import { Button } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { attempt } from '../ui/toasts.tsx';
import { WatchSwitch } from '../watch/watch-switch.tsx';

export function SessionActions() {
  const call = useSessionCall();
  const isLive = useSessionValue(({ live }) => live !== undefined);
  const isUp = useSessionValue(({ overview }) => overview.phase === 'ready' || overview.phase === 'connecting');
  const pinned = useSessionValue(({ target }) => target?.protocol) ?? 'auto';
  if (!isLive) return null;
  const revisions = ['auto', ...REVISIONS].map((protocol) => ({
    label: protocol === 'auto' ? 'Restart and negotiate' : `Restart on ${protocol}`,
    hint: protocol === pinned ? 'in use' : undefined,
    run: () => call('restart', { protocol }),
  }));
  return (
    <>
      <WatchSwitch />
      <Button variant="quiet" icon={RotateCw} onClick={() => attempt(() => call('restart', {}))}>
        Restart
      </Button>
      <Button
        variant="quiet"
        icon={Unplug}
        title="Disconnect"
        disabled={!isUp}
        onClick={() => attempt(() => call('disconnect', {}))}
      >
        <span className="max-xl:sr-only">Disconnect</span>
      </Button>
      <Menu label="Protocol" items={revisions} />
      <SettingsButton />
      <ServerMenu />
    </>
  );
}
