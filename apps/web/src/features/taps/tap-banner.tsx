import { t } from '@mcp-inspect/i18n/translate';
import { clip, stringAt } from '@mcp-inspect/json';
import { describeTarget } from '@mcp-inspect/protocol';
import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBackend } from '../../data/backend.ts';
import { useSession } from '../../data/session.ts';
import { targetName } from '../../data/session-name.ts';
import { followTap, useTapAddress } from '../../data/taps.ts';
import { useQuery } from '../../data/use-query.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../../ui/toasts.tsx';

function RunningBanner() {
  const { target, overview } = useSession();
  const address = useTapAddress();
  const info = useQuery('handshake', {}, `${overview.connection} ${overview.phase}`).latest?.client.info;
  const host = clip([stringAt(info, ['name']), stringAt(info, ['version'])].filter(Boolean).join(' '), 60);
  return (
    <Banner tone="accent" icon={<Cable size={14} aria-hidden />}>
      <p className="flex items-baseline gap-2 whitespace-nowrap">
        <b className="font-medium">{host ? t('Watching {host} live.', { host }) : t('Watching a host live.')}</b>
        <span className="truncate font-mono text-xs text-muted">
          {address && `${address} → `}
          {target && describeTarget(target)}
        </span>
      </p>
    </Banner>
  );
}

/** Shown above a tapped host's session. A host starts a new tap whenever it starts its server. */
export function TapBanner({ recordingBanner }: { recordingBanner: ReactNode }) {
  const { recording } = useSession();
  const newest = useBackend(({ app }) => app?.taps?.at(-1));
  if (recording?.following && recording.loaded === 1) return <RunningBanner />;
  const hasNewerTap = recording?.following === false && newest && newest.startedAt > recording.startedAt;
  return (
    <>
      {recordingBanner}
      {hasNewerTap && (
        <Banner
          tone="accent"
          icon={<Cable size={14} aria-hidden />}
          actions={<Button onClick={() => attempt(() => followTap(newest.tracePath))}>{t('Follow it')}</Button>}
        >
          {t('A newer tap is running: {name}', { name: targetName(newest.target) })}
        </Banner>
      )}
    </>
  );
}
