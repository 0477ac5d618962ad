import { Suspense } from 'react';
import { useSessionValue } from '../../data/session.ts';
import { lazyExport } from '../../ui/lazy-export.ts';

const WatchBanner = lazyExport(() => import('./watch-banner.tsx'), 'WatchBanner');
const ChangesBanner = lazyExport(() => import('../diff/changes-banner.tsx'), 'ChangesBanner');

export function EditLoopBanners() {
  const hasNews = useSessionValue(({ live }) => live && (live.watch.isOn || live.watch.stale !== undefined));
  const hasRestarted = useSessionValue(({ overview }) => overview.connection > 1);
  return (
    <>
      <Suspense>{hasNews && <WatchBanner />}</Suspense>
      <Suspense>{hasRestarted && <ChangesBanner />}</Suspense>
    </>
  );
}
