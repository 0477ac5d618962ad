import type { Translatable } from '@mcp-inspect/i18n';
import type { AppProblem } from './report.ts';

type Details = Omit<AppProblem, 'severity' | 'cause' | 'fix'>;

export const error = (cause: Translatable, fix: Translatable, details?: Details): AppProblem => ({
  severity: 'error',
  cause,
  fix,
  ...details,
});

export const warning = (cause: Translatable, fix: Translatable, details?: Details): AppProblem => ({
  severity: 'warning',
  cause,
  fix,
  ...details,
});
