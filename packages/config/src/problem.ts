import type { Translatable } from '@mcp-inspect/i18n';

export interface ConfigProblem {
  rule: 'config-syntax' | 'config-path' | 'config-variable';
  severity: 'error' | 'warning' | 'hint';
  message: Translatable;
  fix: Translatable;
  server?: string;
  line?: number;
  column?: number;
}

const problemOf =
  (rule: ConfigProblem['rule'], severity: ConfigProblem['severity']) =>
  (message: Translatable, fix: Translatable): ConfigProblem => ({ rule, severity, message, fix });
export const syntaxError = problemOf('config-syntax', 'error');
export const syntaxWarning = problemOf('config-syntax', 'warning');
export const syntaxHint = problemOf('config-syntax', 'hint');
export const pathHint = problemOf('config-path', 'hint');
export const pathWarning = problemOf('config-path', 'warning');
export const variableWarning = problemOf('config-variable', 'warning');
