import type { JsonPath } from '@mcp-inspect/json';
import type { EntryRef } from '@mcp-inspect/trace';
import { navigate, useRoute } from '../../data/route.ts';
import { sessionStore } from '../../data/session-store.ts';

interface LogState {
  /** The selected row at the last update. When the route selects another row, `picked` and `composing` are reset. */
  row?: string;
  /** The one row whose entries are listed under it. */
  expanded?: number;
  /** An entry chosen within the selected row. */
  picked?: EntryRef & { path?: JsonPath };
  composing?: boolean;
}

const logState = sessionStore<LogState>({});
export const useLogState = logState.useValue;

const current = () => logState.get(useRoute.getState().session ?? '');

function update(change: LogState): void {
  const { session = '', row } = useRoute.getState();
  logState.set(session, { ...change, row });
}

useRoute.subscribe(({ row }) => {
  if (row !== current().row) update({ picked: undefined, composing: false });
});

export const useSelectedRow = (): number | undefined => useRoute((route) => Number(route.row) || undefined);
export const useFilter = (): string => useRoute((route) => route.filter ?? '');
export const setFilter = (filter: string): void => navigate({ filter }, { replace: true });

const clearing = sessionStore<{ seq?: number }>({}, 'cleared');
/** The last `seq` at the time that the log was cleared. */
export const useCleared = (): number | undefined => clearing.useValue(({ seq }) => seq);
export const setCleared = (seq: number | undefined): void => clearing.set(useRoute.getState().session ?? '', { seq });

export const setComposing = (composing: boolean): void => update({ composing });

/** Keyboard navigation passes `replace`, so that it does not fill the browser history. */
export function select(row: number | undefined, entry?: EntryRef, { replace = false } = {}): void {
  navigate({ row: row?.toString() }, { replace });
  update({ picked: entry && { seq: entry.seq, member: entry.member }, composing: false });
}

/** Selects an entry, and highlights a JSON path in it. */
export function showEvidence(row: number, entry: EntryRef, path?: JsonPath): void {
  navigate({ row: String(row) });
  update({ picked: { ...entry, path }, composing: false });
}

export function toggleExpanded(row: number): void {
  update({ expanded: current().expanded === row ? undefined : row, picked: undefined });
}

export const entryKey = ({ seq, member }: EntryRef): string => `${seq}.${member ?? ''}`;
