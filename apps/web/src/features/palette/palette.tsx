// The box is part of the first load, so that no key typed after Ctrl+K is lost. The results load on demand.
import { t } from '@mcp-inspect/i18n/translate';
import { Search } from 'lucide-react';
import { type ComponentType, type KeyboardEvent, type Ref, useLayoutEffect, useRef, useState } from 'react';
import { Boundary } from '../../ui/boundary.tsx';
import { isComposing } from '../../ui/keys.ts';
import { showOverlay } from './overlay.ts';

export interface MatchesProps {
  search: string;
  /** Enter was the last key. The current match runs once the lists have loaded. */
  isSubmitted: boolean;
  /** Receives the handler for keys pressed in the search box. */
  keyHandler: Ref<(event: KeyboardEvent) => void>;
  onActive(id: string | undefined): void;
}

export function Palette({ Matches }: { Matches: ComponentType<MatchesProps> }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const keyHandler = useRef<(event: KeyboardEvent) => void>(null);
  const [search, setSearch] = useState('');
  const [isSubmitted, setSubmitted] = useState(false);
  const [activeId, setActiveId] = useState<string>();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it gives the focus back to where it was.
    return () => element?.close();
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    setSubmitted(event.key === 'Enter');
    if (event.key === 'Enter') event.preventDefault();
    else keyHandler.current?.(event);
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the keyboard's way to close it
    <dialog
      ref={dialog}
      aria-label={t('Command palette')}
      onCancel={() => showOverlay(undefined)}
      onClick={(event) => event.target === dialog.current && showOverlay(undefined)}
      className="mx-auto mt-[12vh] w-160 max-w-[94vw] overflow-hidden rounded-xl border border-edge bg-surface text-ink shadow-2xl backdrop:bg-scrim"
    >
      <div className="flex items-center gap-2 border-b px-3">
        <Search size={16} className="text-muted" aria-hidden />
        <input
          role="combobox"
          aria-label={t('Search for anything')}
          aria-expanded={activeId !== undefined}
          aria-controls={activeId && 'palette'}
          aria-activedescendant={activeId}
          placeholder={t('Tools, resources, prompts, saved calls, servers and actions')}
          autoComplete="off"
          spellCheck={false}
          className="h-11 flex-1 outline-none"
          // Do not search for unfinished input-method text, such as pinyin.
          onChange={(event) => !(event.nativeEvent as InputEvent).isComposing && setSearch(event.target.value)}
          onCompositionEnd={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div className="flex h-[min(24rem,60vh)] flex-col">
        <Boundary>
          <Matches search={search} isSubmitted={isSubmitted} keyHandler={keyHandler} onActive={setActiveId} />
        </Boundary>
      </div>
    </dialog>
  );
}
