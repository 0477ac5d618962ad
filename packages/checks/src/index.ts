export { costQueries } from './cost/cost-queries.ts';
export { deepQueue } from './deep/queue.ts';
export { Findings, type FindingsOptions } from './findings.ts';
export { ORIGIN_PROBE, PROBE, PROBE_ORIGINS } from './probes.ts';
export type { Rule } from './rule.ts';
export { configRules } from './rules/config.ts';
export { FAMILIES, RULES } from './rules/index.ts';
