import { useEffect, useEffectEvent } from 'react';

export const COMMAND_KEY = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl';

/** Whether a key belongs to an input method. Safari ends the composition before its Enter, so check key code 229 too. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** Ctrl/Cmd+Enter, once for each press: key repeat would also submit a dialog that the first press opened. */
export const isSendKey = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.repeat && !isComposing(event);

/** Calls `run` on Ctrl/Cmd+Enter, except in a dialog or the log, which handle that shortcut themselves. */
export function useRunShortcut(run: () => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!isSendKey(event) || event.defaultPrevented) return;
    if (document.querySelector('dialog[open]') || (event.target as Element).closest('[role=dialog], [data-log-pane]'))
      return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
