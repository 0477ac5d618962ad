import { t } from '@mcp-inspect/i18n/translate';
import { AppWindow, CopyPlus, Ellipsis, FileJson, Pencil, Terminal } from 'lucide-react';
import { Suspense, useState } from 'react';
import { showConnectScreen, showSession } from '../../data/route.ts';
import { useSessionCall, useSessionId, useSessionValue } from '../../data/session.ts';
import { lazyExport } from '../../ui/lazy-export.ts';
import { Menu } from '../../ui/menu.tsx';

const CopyEntryDialog = lazyExport(() => import('./copy-entry-dialog.tsx'), 'CopyEntryDialog');

export function ServerMenu() {
  const session = useSessionId();
  const call = useSessionCall();
  const [isCopying, setCopying] = useState(false);
  const isCommand = useSessionValue(({ target }) => target && 'command' in target);
  const isDesktop = useSessionValue(({ target }) => target && 'command' in target && target.desktop);
  const restartAs = {
    label: isDesktop ? t('Start as the terminal would') : t('Start as a desktop host would'),
    icon: isDesktop ? Terminal : AppWindow,
    run: () => call('restartAs', { desktop: !isDesktop }),
  };
  const items = [
    {
      label: t('Open a second session'),
      icon: CopyPlus,
      run: async () => showSession((await call('openAgain', {})).session),
    },
    { label: t('Edit and reconnect…'), icon: Pencil, run: () => showConnectScreen(session) },
    ...(isCommand ? [restartAs] : []),
    { label: t('Copy as a config entry…'), icon: FileJson, run: () => setCopying(true) },
  ];
  return (
    <>
      <Menu label={t('More for this server')} icon={Ellipsis} iconOnly items={items} />
      <Suspense>{isCopying && <CopyEntryDialog onClose={() => setCopying(false)} />}</Suspense>
    </>
  );
}
