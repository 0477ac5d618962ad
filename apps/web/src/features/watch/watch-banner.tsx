import { sentenceGap, t, translate } from '@mcp-inspect/i18n/translate';
import { Eye, EyeOff, FileClock, Repeat, RotateCw, X } from 'lucide-react';
import { useState } from 'react';
import { useSession, useSessionCall } from '../../data/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Spinner } from '../../ui/notice.tsx';
import { rich } from '../../ui/rich.tsx';
import { attempt } from '../../ui/toasts.tsx';

function StaleServerBanner({ path, count }: { path: string; count: number }) {
  const call = useSessionCall();
  const actions = (
    <>
      <Button icon={RotateCw} onClick={() => attempt(() => call('restart', {}))}>
        {t('Load the change')}
      </Button>
      <Button icon={Eye} onClick={() => attempt(() => call('watch', { isOn: true }))}>
        {t('Load at every save')}
      </Button>
    </>
  );
  return (
    <Banner tone="warn" icon={<FileClock size={14} aria-hidden />} actions={actions}>
      {rich(
        '{others, plural, =0 {{file} is} one {{file} and # other file are} other {{file} and # other files are}} newer than the running server.',
        { file: <code className="font-mono font-medium">{path}</code>, others: count - 1 },
      )}
    </Banner>
  );
}

function LoopBanner({ path, onDismiss }: { path: string; onDismiss(): void }) {
  const call = useSessionCall();
  const actions = (
    <>
      <Button icon={RotateCw} onClick={() => attempt(() => call('watch', { isOn: true }))}>
        {t('I saved it: restart')}
      </Button>
      <IconButton label={t('Dismiss')} icon={X} onClick={onDismiss} />
    </>
  );
  return (
    <Banner tone="warn" icon={<Repeat size={14} aria-hidden />} actions={actions}>
      <b className="font-medium">{t('Watch stopped a restart loop.')}</b>
      {sentenceGap()}
      {rich(
        '{file} changes at the same moment in every run, so the server probably writes it. Other saves still restart the server.',
        { file: <code className="font-mono font-medium">{path}</code> },
      )}
    </Banner>
  );
}

export function WatchBanner() {
  const { live, overview, target } = useSession();
  const [dismissed, dismiss] = useState<'no-paths' | 'limit'>();
  const [dismissedLoops, setDismissedLoops] = useState<string[]>([]);
  if (!live) return null;
  const { isOn, isAway, stale, paths, limit, looping } = live.watch;
  if (!isOn) return stale && overview.phase === 'ready' ? <StaleServerBanner {...stale} /> : null;
  if (isAway) {
    return (
      <Banner tone="accent" icon={<Spinner />}>
        <b className="font-medium">{t('Waiting for the server to come back.')}</b>
        {sentenceGap()}
        {t('mcp-inspect reconnects when the server is listening again.')}
      </Banner>
    );
  }
  const loop = looping.find((path) => !dismissedLoops.includes(path));
  if (loop) return <LoopBanner path={loop} onDismiss={() => setDismissedLoops([...dismissedLoops, ...looping])} />;
  const hasNoPaths = paths.length === 0 && overview.phase === 'ready' && target && !('url' in target);
  const warning = hasNoPaths ? t('No source file to watch was found in the command.') : limit && translate(limit);
  const reason = hasNoPaths ? 'no-paths' : 'limit';
  if (!warning || reason === dismissed) return null;
  const actions = <IconButton label={t('Dismiss')} icon={X} onClick={() => dismiss(reason)} />;
  return (
    <Banner tone="warn" icon={<EyeOff size={14} aria-hidden />} actions={actions}>
      {warning}
      {sentenceGap()}
      {rich('Choose what to watch with {flag}.', { flag: <code className="font-mono">--watch=PATH</code> })}
    </Banner>
  );
}
