import { msg, type Translatable } from '@mcp-inspect/i18n';
import { clip, compact, formatPath } from '@mcp-inspect/json';

/** A property, a tuple index, or a wildcard for all items, additional properties or keys. */
export type Step = string | number | { each: '[]' | '.*' | ' (keys)' };

/** `narrower` can break code that sends such values, and `wider` can break code that reads them. */
export type Effect = 'narrower' | 'wider' | 'both' | 'none';

export interface Difference {
  path: Step[];
  effect: Effect;
  message: Translatable;
  /** A property that was not there before. */
  isAddition?: true;
  /** Set on a summary entry: the number of differences that are not listed. */
  omitted?: number;
  /** The old and new values as exact JSON. Set only if the message does not show them. */
  before?: string;
  after?: string;
}

const MAX_QUOTED = 60;
const MAX_LISTED = 8;

export const difference = (effect: Effect, message: Translatable): Difference => ({ path: [], effect, message });

export const effectOf = (narrower: boolean, wider: boolean): Effect =>
  narrower ? (wider ? 'both' : 'narrower') : wider ? 'wider' : 'none';

export const prependStep = (step: Step, differences: Difference[]): Difference[] =>
  differences.map((each) => ({ ...each, path: [step, ...each.path] }));

export function quote(texts: string[]): string {
  const listed = texts.slice(0, MAX_LISTED).map(compact);
  const short = listed.map((text) => clip(text, MAX_QUOTED)).join(', ');
  return texts.length > MAX_LISTED ? `${short}, … (+${texts.length - MAX_LISTED})` : short;
}

/** A keyword that was added, removed or given another value. */
export function keywordDifference(effect: Effect, keyword: string, before?: string, after?: string): Difference {
  const change = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  const message = msg(
    'diff.keyword',
    '{change, select, added {{keyword} was added.} removed {{keyword} was removed.} other {{keyword} changed.}}',
    { change, keyword },
  );
  return { ...difference(effect, message), before, after };
}

/** `input.tags[].name`. */
export function formatSteps(root: string, path: Step[]): string {
  return root + path.map((step) => (typeof step === 'object' ? step.each : formatPath(['_', step]).slice(1))).join('');
}
