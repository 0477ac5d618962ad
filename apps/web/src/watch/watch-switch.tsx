import type { SessionState } from '@mcp-inspect/proxy/contract';
import { Eye, EyeOff } from 'lucide-react';
import { useSessionCall, useSessionValue } from '../backend/session.ts';
import { Button } from '../ui/button.tsx';
import { attempt } from '../ui/toasts.tsx';

function describe({ live, target }: SessionState): string {
  const paths = live?.watch.paths.join(', ');
  if (target && 'url' in target)
    return `Reconnect when the server comes back${paths ? `, or at a save in ${paths}` : ''}`;
  return paths ? `Restart at a save in ${paths}` : 'The command names no source to watch';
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
      icon={isOn ? Eye : EyeOff}
      title={title}
      className="aria-checked:bg-accent-soft aria-checked:text-accent"
      onClick={() => attempt(() => call('watch', { isOn: !isOn }))}
    >
      Watch
    </Button>
  );
}
