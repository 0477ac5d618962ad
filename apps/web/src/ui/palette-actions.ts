import { useEffect, useRef } from 'react';

export interface PaletteAction {
  label: string;
  detail?: string;
  disabled?: boolean;
  /** The action applies to the selected item, so it is listed before other equally good matches. */
  isCurrent?: boolean;
  run(): unknown;
}

const registered = new Set<{ current: PaletteAction[] }>();

/** Puts a component's actions in the command palette for as long as it is on screen. */
export function usePaletteActions(actions: PaletteAction[]): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    registered.add(latest);
    return () => void registered.delete(latest);
  }, []);
}

export const registeredActions = (): PaletteAction[] => [...registered].flatMap(({ current }) => current);
