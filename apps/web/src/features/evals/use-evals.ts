import type { CaseReport, EvalReport, ListedCase, ReportSummary } from '@mcp-inspect/inspector/contract';
import { type BaselineCase, withBaseline } from '@mcp-inspect/model';
import { useMemo } from 'react';
import { useBackend } from '../../data/backend.ts';
import { navigate, useRoute } from '../../data/route.ts';
import { useCatalogVersion } from '../../data/session.ts';
import { sessionStore } from '../../data/session-store.ts';
import { useQuery } from '../../data/use-query.ts';

export const useEvalsVersion = () => useBackend(({ app }) => app?.evalsVersion);

export function useEvalCases() {
  const fileVersion = useBackend(({ app }) => app?.callsVersions?.file);
  return useQuery('evalCases', {}, `${fileVersion} ${useCatalogVersion()} ${useEvalsVersion()}`);
}

/** The tools whose descriptions are side by side. Null is "no tool". */
export interface ToolPair {
  expected: string | null;
  called: string | null;
}

interface EvalsView {
  view: 'cases' | 'tools';
  pair?: ToolPair;
  /** The label of the column that is drawn. */
  column?: string;
  /** A stored report's id, or a file. */
  baseline?: string | { name: string; cases: BaselineCase[] };
  /** The tools that really run. */
  allow: string[];
  /** The outcome of the last drafting, until it is dismissed. */
  drafted?: { added: number; problems: string[] };
}

export const evalsView = sessionStore<EvalsView>({ view: 'cases', allow: [] }, 'evals');

export const showCase = (name: string | undefined, options?: { replace: boolean }): void =>
  navigate({ screen: undefined, tab: 'evals', item: name }, options);

/** Without an id, the newest report is shown. */
export const showReport = (id: string | undefined): void => navigate({ run: id });

/** The report in the URL, else the newest, compared with the chosen baseline. */
export function useReport(reports: ReportSummary[]) {
  const named = useRoute((route) => route.run);
  const shown = reports.find(({ id }) => id === named) ?? reports[0];
  const chosen = evalsView.useValue((state) => state.baseline);
  const file = typeof chosen === 'object' ? chosen : undefined;
  const baseline = reports.find(({ id }) => id === chosen && id !== shown?.id)?.id;
  const version = `${shown?.state} ${shown?.progress.done}`;
  const { latest } = useQuery('evalReport', shown && { report: shown.id, baseline }, version);
  const loaded = (shown && latest) ?? undefined;
  const report = useMemo(() => (loaded && file ? withBaseline(loaded, file.cases) : loaded), [loaded, file]);
  return { shown, report, hasBaseline: !!(file ?? baseline) };
}

/** A row of the table. `saved` is absent if the case is only in the report. */
export interface CaseRow {
  name: string;
  prompt: string;
  saved?: ListedCase;
  /** One for each column, or none if the case is not in the report. */
  cells: CaseReport[];
}

export function caseRows(cases: ListedCase[], report: EvalReport | undefined): CaseRow[] {
  const rows = new Map<string, CaseRow>(
    cases.map((saved) => [saved.name, { name: saved.name, prompt: saved.prompt, saved, cells: [] }]),
  );
  for (const cell of report?.cases ?? []) {
    const row = rows.get(cell.name) ?? { name: cell.name, prompt: cell.prompt, cells: [] };
    row.cells.push(cell);
    rows.set(cell.name, row);
  }
  return [...rows.values()];
}
