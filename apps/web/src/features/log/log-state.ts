import type { JsonPath } from '@mcp-inspect/json/path';
import type { EntryRef } from '@mcp-inspect/trace/log/row-table';
import { create } from 'zustand';
import { navigate, useRoute } from '../../data/route.ts';

interface LogState {
  /** The one row whose entries are listed under it. */
  expanded?: number;
  /** An entry chosen within the selected row. */
  picked?: EntryRef & { path?: JsonPath };
  composing?: boolean;
}

export const useLogState = create<LogState>(() => ({}));

useRoute.subscribe((route, before) => {
  if (route.session !== before.session) useLogState.setState({}, true);
  else if (route.row !== before.row) useLogState.setState({ picked: undefined, composing: false });
});

export const useSelectedRow = (): number | undefined => useRoute((route) => Number(route.row) || undefined);
export const useFilter = (): string => useRoute((route) => route.filter ?? '');
export const setFilter = (filter: string): void => navigate({ filter }, { replace: true });
export const setComposing = (composing: boolean): void => useLogState.setState({ composing });

/** Walking with the keys should not fill the history, so it replaces the last step. */
export function select(row: number | undefined, entry?: EntryRef, { replace = false } = {}): void {
  navigate({ row: row?.toString() }, { replace });
  useLogState.setState({ picked: entry && { seq: entry.seq, member: entry.member }, composing: false });
}

/** Selects an entry, and marks a place in it. */
export function showEvidence(row: number, entry: EntryRef, path?: JsonPath): void {
  navigate({ row: String(row) });
  useLogState.setState({ picked: { ...entry, path }, composing: false });
}

export function toggleExpanded(row: number): void {
  useLogState.setState(({ expanded }) => ({ expanded: expanded === row ? undefined : row, picked: undefined }));
}

export const entryKey = ({ seq, member }: EntryRef): string => `${seq}.${member ?? ''}`;
