import { clip } from '@mcp-inspect/json/text';
import { type KeyboardEvent, useEffect, useEffectEvent, useImperativeHandle, useMemo, useState } from 'react';
import { flushSync } from 'react-dom';
import { EmptyState } from '../../ui/notice.tsx';
import { indexAfterKey, PickList } from '../../ui/pick-list.tsx';
import { attempt } from '../../ui/toasts.tsx';
import { usePlaces } from './catalog-commands.ts';
import { showOverlay } from './overlay.ts';
import type { MatchesProps } from './palette.tsx';
import { type Command, indexCommands, searchCommands } from './search.ts';
import { useServers } from './server-commands.ts';

export function Matches({ search, isEntered, takeKey, onActive, actions }: MatchesProps & { actions: Command[] }) {
  const { places, isLoading } = usePlaces();
  const others = [...actions, ...useServers()];
  const placeIndex = useMemo(() => indexCommands(places), [places]);
  const found = searchCommands([...placeIndex, ...indexCommands(others)], search);
  const [moved, setMoved] = useState({ search, to: 0 });
  const current = moved.search === search ? Math.min(moved.to, found.length - 1) : 0;
  const activeId = found.length > 0 && !isLoading ? `palette-${Math.max(0, current)}` : undefined;
  useEffect(() => onActive(activeId), [onActive, activeId]);

  function choose(index: number) {
    const command = found[index];
    if (!command) return;
    // While the palette is open, nothing else can take the focus.
    flushSync(() => showOverlay(undefined));
    void attempt(command.run);
  }

  useImperativeHandle(takeKey, () => (event: KeyboardEvent) => {
    const to = indexAfterKey(event, current, found.length);
    if (to !== undefined) setMoved({ search, to });
  });

  const chooseCurrent = useEffectEvent(() => queueMicrotask(() => choose(current)));
  useEffect(() => {
    if (isEntered && !isLoading) chooseCurrent();
  }, [isEntered, isLoading]);

  if (isLoading) return <EmptyState title="Reading the lists…" />;
  return (
    <>
      {found.length === 0 && <EmptyState title="Nothing matches">Names and descriptions are searched.</EmptyState>}
      <PickList
        id="palette"
        label="Matches"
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
              <span className="max-w-[70%] shrink-0 truncate font-medium">{clip(label) || '(no name)'}</span>{' '}
              <span className="min-w-0 flex-1 truncate text-xs text-muted">{detail}</span>{' '}
              <span className="shrink-0 text-xs text-muted">{kind}</span>
            </div>
          );
        }}
      </PickList>
      <p className="flex shrink-0 justify-between border-t bg-panel px-3 py-1 text-xs text-muted">
        <span>↑↓ to move · Enter to choose · Esc to close</span>
        <span role="status">{found.length.toLocaleString('en')} found</span>
      </p>
    </>
  );
}
