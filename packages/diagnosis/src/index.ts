export { diagnose } from './diagnose.ts';
export type { Change, ConnectingRule, Diagnosis, Remedy } from './diagnosis.ts';
export { diagnosisQueries } from './queries.ts';
export { connectionSteps, type Step } from './steps.ts';
