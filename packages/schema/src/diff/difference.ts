import { compact } from '@mcp-inspect/json/format';
import { formatPath } from '@mcp-inspect/json/path';
import { clip } from '@mcp-inspect/json/text';

/** A property, a place in a tuple, or all items, further members or keys. */
export type Step = string | number | { each: '[]' | '.*' | ' (keys)' };

/** Whether a change fails those who send such values, those who read them, both or neither. */
export type Effect = 'narrower' | 'wider' | 'both' | 'none';

export interface Difference {
  path: Step[];
  effect: Effect;
  message: string;
  /** A property that was not there before. */
  isAddition?: true;
  /** Exact JSON, where the message does not hold the values. */
  before?: string;
  after?: string;
}

const MAX_QUOTED = 60;
const MAX_LISTED = 8;

export const difference = (effect: Effect, message: string): Difference => ({ path: [], effect, message });

export const effectOf = (narrower: boolean, wider: boolean): Effect =>
  narrower ? (wider ? 'both' : 'narrower') : wider ? 'wider' : 'none';

export const below = (step: Step, differences: Difference[]): Difference[] =>
  differences.map((each) => ({ ...each, path: [step, ...each.path] }));

export function quote(texts: string[]): string {
  const listed = texts.slice(0, MAX_LISTED).map(compact);
  const short = listed.map((text) => clip(text, MAX_QUOTED)).join(', ');
  return texts.length > MAX_LISTED ? `${short} and ${texts.length - MAX_LISTED} more` : short;
}

/** A keyword that was added, removed or given another value. */
export function keywordDifference(effect: Effect, keyword: string, before?: string, after?: string): Difference {
  const verb = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  return { ...difference(effect, `${keyword} ${verb}`), before, after };
}

/** `input.tags[].name`. */
export function formatSteps(root: string, path: Step[]): string {
  return root + path.map((step) => (typeof step === 'object' ? step.each : formatPath(['_', step]).slice(1))).join('');
}
