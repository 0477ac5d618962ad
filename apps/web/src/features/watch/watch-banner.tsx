import { countOf } from '@mcp-inspect/i18n/units';
import { Eye, EyeOff, FileClock, RotateCw, X } from 'lucide-react';
import { useState } from 'react';
import { useSession, useSessionCall } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Spinner } from '../../ui/notice.tsx';
import { attempt } from '../../ui/toasts.tsx';

function Stale({ path, count }: { path: string; count: number }) {
  const call = useSessionCall();
  const actions = (
    <>
      <Button icon={RotateCw} onClick={() => attempt(() => call('restart', {}))}>
        Load the change
      </Button>
      <Button icon={Eye} onClick={() => attempt(() => call('watch', { isOn: true }))}>
        Load at every save
      </Button>
    </>
  );
  return (
    <Banner tone="warn" icon={<FileClock size={14} aria-hidden />} actions={actions}>
      <code className="font-mono font-medium">{path}</code>
      {count > 1 ? ` and ${countOf(count - 1, 'other file')} are` : ' is'} newer than the running server.
    </Banner>
  );
}

export function WatchBanner() {
  const { live, overview, target } = useSession();
  const [dismissed, dismiss] = useState<string>();
  if (!live) return null;
  const { isOn, isAway, stale, paths, limit } = live.watch;
  if (!isOn) return stale && overview.phase === 'ready' ? <Stale {...stale} /> : null;
  if (isAway) {
    return (
      <Banner tone="accent" icon={<Spinner />}>
        <b className="font-medium">Waiting for the server to come back.</b> It is reconnected as soon as it listens.
      </Banner>
    );
  }
  const isBlind = paths.length === 0 && overview.phase === 'ready' && target && !('url' in target);
  const gap = isBlind ? 'The command names no source to watch.' : limit;
  if (!gap || gap === dismissed) return null;
  const actions = <IconButton label="Dismiss" icon={X} onClick={() => dismiss(gap)} />;
  return (
    <Banner tone="warn" icon={<EyeOff size={14} aria-hidden />} actions={actions}>
      {gap} Name the source with <code className="font-mono">--watch=PATH</code>.
    </Banner>
  );
}
