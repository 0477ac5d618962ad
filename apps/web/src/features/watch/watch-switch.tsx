import { t } from '@mcp-inspect/i18n/translate';
import type { SessionState } from '@mcp-inspect/inspector/contract';
import { useSessionCall, useSessionValue } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';

function describe({ live, target }: SessionState): string {
  const paths = live?.watch.paths.join(', ');
  if (target && 'url' in target)
    return paths
      ? t('Reconnect when the server comes back, or when you save {paths}', { paths })
      : t('Reconnect when the server comes back');
  return paths ? t('Restart when you save {paths}', { paths }) : t('No source file to watch was found in the command.');
}

export function WatchSwitch() {
  const call = useSessionCall();
  const isOn = useSessionValue(({ live }) => live?.watch.isOn) ?? false;
  const title = useSessionValue(describe);
  return (
    <Button
      variant="quiet"
      role="switch"
      aria-checked={isOn}
      title={title}
      className="aria-checked:text-ink"
      onClick={() => attempt(() => call('watch', { isOn: !isOn }))}
    >
      <span className={`flex h-3.5 w-6 rounded-full p-0.5 ${isOn ? 'justify-end bg-accent' : 'bg-edge'}`}>
        <span className="size-2.5 rounded-full bg-surface" />
      </span>
      {t('Watch')}
    </Button>
  );
}
