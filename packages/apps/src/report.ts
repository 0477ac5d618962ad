import type { Translatable } from '@mcp-inspect/i18n';

export const STEP_IDS = ['linked', 'read', 'loaded', 'initialized', 'delivered', 'sized'] as const;
export type StepId = (typeof STEP_IDS)[number];

/** Something that is wrong with a view. Logic reads `cause.code`. */
export interface AppProblem {
  /** A warning did not stop the view here, or is only reported of another host. */
  severity: 'error' | 'warning';
  cause: Translatable;
  fix: Translatable;
  /** Code to copy, such as the `csp` entry that is missing. */
  snippet?: string;
  /** The log row with the evidence. */
  row?: number;
  /** A profile under which this problem does not arise. */
  tryProfile?: string;
}

export interface AppStep {
  id: StepId;
  /** `waiting` is the step under way. `skipped` was not reached, or does not apply. */
  state: 'done' | 'waiting' | 'failed' | 'skipped';
  /** A short fact, such as the URI or the size. */
  detail?: Translatable;
  row?: number;
}

/** What became of one showing of a view. It is derived from events alone. */
export interface AppReport {
  /** The `seq` of its `app-open` event. */
  view: number;
  tool: string;
  uri?: string;
  profile: string;
  /** The Content-Security-Policy that it ran under. */
  policy?: string;
  isClosed: boolean;
  /** All six, in order. At most one has failed. */
  steps: AppStep[];
  /** If a step failed, its cause is first. A view can pass every step and still have errors. */
  problems: AppProblem[];
  /** The log filter that shows this view's rows. */
  filter: string;
}
