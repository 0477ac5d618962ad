export { changeCallsFile, readCallsText, readCallsTextOrEmpty } from './calls-file.ts';
export { casesOf, runExercise } from './run-exercise.ts';
export { environmentOf, findBadReference, runSavedCalls } from './run-saved.ts';
export { type OtherConnection, Runner } from './runner.ts';
