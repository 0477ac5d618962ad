export { languageFix, languageOfCommand } from './causes/languages.ts';
export { PDB_CAUSE } from './causes/python.ts';
export { diagnose } from './diagnose.ts';
export type { Change, ConnectingRule, Diagnosis, Remedy } from './diagnosis.ts';
export { isOrdinaryExpiry } from './http.ts';
export { diagnosisQueries } from './queries.ts';
export { connectionSteps, type Step } from './steps.ts';
