export {
  type Evidence,
  type Finding,
  type FindingsSummary,
  SEVERITIES,
  type Severity,
  type Subject,
} from './finding.ts';
export { findingQueries, type Mark, subjectKey } from './queries.ts';
export type { FileState, SkillDetail, SkillFileView, SkillSummary } from './skills/skill-views.ts';
export { type FindingsSnapshot, readSnapshot, takeSnapshot } from './snapshot.ts';
