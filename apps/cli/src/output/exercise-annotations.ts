import { existsSync } from 'node:fs';
import { annotate } from './annotations.ts';
import { type ExercisedCase, formatCase } from './exercise-results.ts';

/** Marks a case that fails the run. Warnings are left out, since a tool often has dozens. */
export function annotateCase(row: ExercisedCase): void {
  if (!row.fault && row.verdict !== 'not-judged') return;
  const { file, line } = (row.exception?.evidence === 'stack' ? row.exception : row.thrown) ?? {};
  // A stack may name a place that is no file here, such as `node:events` or a path in a container.
  const place = file && existsSync(file) ? { file, line } : {};
  annotate({ ...place, level: 'error', title: `mcp-inspect exercise: ${row.tool}`, message: formatCase(row).trim() });
}
