import { t } from '@mcp-inspect/i18n/translate';
import { clip } from '@mcp-inspect/json';
import { type KeyboardEvent, useEffect, useEffectEvent, useImperativeHandle, useMemo, useState } from 'react';
import { flushSync } from 'react-dom';
import { EmptyState, Loading } from '../../ui/notice.tsx';
import { indexAfterKey, PickList } from '../../ui/pick-list.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { useCatalogCommands } from './catalog-commands.ts';
import { showOverlay } from './overlay.ts';
import type { MatchesProps } from './palette.tsx';
import { type Command, indexCommands, searchCommands } from './search.ts';
import { useServerCommands } from './server-commands.ts';

export function Matches({ search, isSubmitted, keyHandler, onActive, actions }: MatchesProps & { actions: Command[] }) {
  const { commands, isLoading } = useCatalogCommands();
  const others = [...actions, ...useServerCommands()];
  const catalogIndex = useMemo(() => indexCommands(commands), [commands]);
  const found = searchCommands([...catalogIndex, ...indexCommands(others)], search);
  const [moved, setMoved] = useState({ search, to: 0 });
  const current = moved.search === search ? Math.min(moved.to, found.length - 1) : 0;
  const activeId = found.length > 0 && !isLoading ? `palette-${Math.max(0, current)}` : undefined;
  useEffect(() => onActive(activeId), [onActive, activeId]);

  function choose(index: number) {
    const command = found[index];
    if (!command) return;
    // Close the palette first: while it is open, the command could not move the focus.
    flushSync(() => showOverlay(undefined));
    void attempt(command.run);
  }

  useImperativeHandle(keyHandler, () => (event: KeyboardEvent) => {
    const to = indexAfterKey(event, current, found.length);
    if (to !== undefined) setMoved({ search, to });
  });

  const chooseCurrent = useEffectEvent(() => queueMicrotask(() => choose(current)));
  useEffect(() => {
    if (isSubmitted && !isLoading) chooseCurrent();
  }, [isSubmitted, isLoading]);

  if (isLoading) return <Loading>{t('Reading the lists…')}</Loading>;
  return (
    <>
      {found.length === 0 && (
        <EmptyState title={t('Nothing matches')}>{t('Names and descriptions are searched.')}</EmptyState>
      )}
      <PickList
        id="palette"
        label={t('Matches')}
        count={found.length}
        current={current}
        rowHeight={30}
        className="flex-1"
        onPick={(to, byKey) => (byKey ? setMoved({ search, to }) : choose(to))}
      >
        {(index) => {
          const { label, detail, kind } = found[index] as Command;
          return (
            <div className="flex items-baseline gap-2">
              <span className="max-w-[70%] shrink-0 truncate font-medium">{clip(label) || t('(no name)')}</span>{' '}
              <span className="min-w-0 flex-1 truncate text-xs text-muted">{detail}</span>{' '}
              <span className="shrink-0 text-xs text-muted">{kind}</span>
            </div>
          );
        }}
      </PickList>
      <p className="flex shrink-0 justify-between border-t bg-panel px-3 py-1 text-xs text-muted">
        <span>{t('↑↓ to move · Enter to choose · Esc to close')}</span>
        <span role="status">{t('{count, number} found', { count: found.length })}</span>
      </p>
    </>
  );
}
