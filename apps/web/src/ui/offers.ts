import { useEffect, useRef } from 'react';

export interface Offer {
  label: string;
  detail?: string;
  disabled?: boolean;
  run(): unknown;
}

const offers = new Set<{ current: Offer[] }>();

/** Puts a component's actions in the command palette for as long as it is on screen. */
export function useOffers(actions: Offer[]): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    offers.add(latest);
    return () => void offers.delete(latest);
  }, []);
}

export const offered = (): Offer[] => [...offers].flatMap(({ current }) => current);
