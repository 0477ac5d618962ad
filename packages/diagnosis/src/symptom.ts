import type { Attempt } from '@mcp-inspect/trace';
import type { Cause } from './diagnosis.ts';

/** A line that a failing process prints, and what it means. `explain` gets the pattern's groups. */
export type Symptom = [pattern: RegExp, explain: (groups: string[], attempt: Attempt) => Cause];

export const interpreterOf = ({ facts, start }: Attempt): string => facts.executable ?? start?.command ?? '';
