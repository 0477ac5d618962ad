// Apart from the package's index, so that a command with its own server loads none of it.
export type { LiveSession } from '../sessions/live-session.ts';
export { listSessionNames, removeRecord, SessionNames } from './session-names.ts';
export type { SharedSession } from './shared-session.ts';
export { Visit } from './visit.ts';
