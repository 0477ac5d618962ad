import type { Rule } from '../rule.ts';
import { connectingRules } from './connecting.ts';
import { stdioRules } from './stdio.ts';

/** Every rule, under the heading that it has in docs/rules.md. */
export const FAMILIES: Record<string, Rule[]> = {
  Wire: [...stdioRules],
  Connecting: connectingRules,
};

export const RULES: Rule[] = Object.values(FAMILIES).flat();
