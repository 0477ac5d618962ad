import { t, translate } from '@mcp-inspect/i18n/translate';
import { lazy, Suspense } from 'react';
import { useDraftsLoaded } from '../../data/drafts.ts';
import { useIsLive } from '../../data/session.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Loading } from '../../ui/notice.tsx';
import { type Pane, Panes } from '../../ui/panes.tsx';
import { HiddenRows } from './hidden-rows.tsx';
import { setFilter, useLogState, useSelectedRow } from './log-state.ts';
import { LogToolbar } from './log-toolbar.tsx';
import { RowDetail } from './row-detail.tsx';
import { RowList } from './row-list.tsx';
import { type Lines, useLines } from './use-lines.ts';

const Composer = lazy(() => import('./composer.tsx'));

function NoRows({ list: { window, loaded, error } }: { list: Lines }) {
  if (!loaded)
    return (
      <Loading error={error} errorTitle={t('The log could not be read')}>
        {t('Reading the log…')}
      </Loading>
    );
  if (window.total === 0 && window.cleared)
    return <EmptyState title={t('The log was cleared')}>{t('New messages and events will appear here.')}</EmptyState>;
  if (window.total === 0)
    return <EmptyState title={t('Nothing yet')}>{t('Every message and event will appear here.')}</EmptyState>;
  if (window.searched < 1) return <Loading>{t('Searching…')}</Loading>;
  return (
    <EmptyState title={window.problem ? t('The filter is not valid') : t('No row matches the filter')}>
      {window.problem && <p role="alert">{translate(window.problem)}</p>}
      <Button onClick={() => setFilter('')}>{t('Clear the filter')}</Button>
    </EmptyState>
  );
}

function Rows() {
  const list = useLines();
  return (
    <div className="flex h-full flex-col">
      <LogToolbar list={list} />
      <HiddenRows window={list.window} />
      <div className="relative min-h-0 flex-1">
        <RowList list={list} />
        {list.lineCount === 0 && (
          <div className="absolute inset-0 top-5.5 overflow-hidden">
            <NoRows list={list} />
          </div>
        )}
      </div>
    </div>
  );
}

export function LogPane() {
  const row = useSelectedRow();
  const isLive = useIsLive();
  const hasDrafts = useDraftsLoaded();
  const composing = useLogState((state) => state.composing) && isLive && hasDrafts;
  const side = composing ? (
    <Suspense fallback={<Loading>{t('Loading the editor…')}</Loading>}>
      <Composer />
    </Suspense>
  ) : (
    row && <RowDetail row={row} />
  );
  const panes: Pane[] = [{ id: 'rows', size: side ? '58%' : '100%', min: 310, content: <Rows /> }];
  if (side)
    panes.push({ id: 'detail', resizeLabel: t('Resize the detail pane'), size: '42%', min: 380, content: side });
  return (
    <section aria-label={t('Log')} className="h-full">
      <Panes id="log" panes={panes} stackedHeight={130} />
    </section>
  );
}
