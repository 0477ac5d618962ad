export { CALLBACK_PATH } from './auth/browser-redirect.ts';
export { listenForCallback } from './auth/own-callback.ts';
export type { Reader } from './auth/routes.ts';
export { serveCallback, serveStart } from './auth/routes.ts';
export { type AskOptions, askModel } from './commands/ask-operations.ts';
export { checkServer, checkTrace } from './commands/check-operations.ts';
export { exportFile, pruneTraces } from './commands/file-operations.ts';
export { type LogEvent, type LogPage, type LogRow, readEvent, readLog } from './commands/log-operations.ts';
export {
  type ArgumentPair,
  callTool,
  followEvents,
  getPrompt,
  type ListResult,
  listCatalog,
  sendNotification,
  sendRequest,
} from './commands/request-operations.ts';
export { checkSaving, saveCall, viewOf } from './commands/save-operations.ts';
export { exerciseTools, reviewRun, testCalls } from './commands/test-operations.ts';
export type { Environment } from './environment.ts';
export { demoCases } from './evals/demo-cases.ts';
export { serverOfEval } from './evals/eval-server.ts';
export { embedTranslations } from './export/embed.ts';
export { Inspector } from './inspector.ts';
export { Guard, type GuardOptions, tokensMatch } from './loopback/guard.ts';
export { listen } from './loopback/listen.ts';
export { checkChoice, Models, type ModelsOptions } from './models/models.ts';
export { perform } from './operations/operation.ts';
export type { Changed } from './sessions/hosted-session.ts';
export { ServerSession } from './sessions/server-session.ts';
export { forgetGrants, GrantFile } from './state/grants.ts';
export { rememberTarget } from './state/recents.ts';
export { StateFolder } from './state/state-folder.ts';
export { StoredTraceWriter } from './state/stored-traces.ts';
export { announce, removeAnnouncement } from './taps/announcements.ts';
export { openTrace } from './traces/open-trace.ts';
export { EXPORT_FORMATS, type ExportFormat } from './traces/trace-contract.ts';
export { NO_CHECKS, withTrace } from './traces/trace-file.ts';
export { sourcesOfCommand, sourcesOfPaths } from './watch/named-files.ts';
export { describeRestart, SourceChanges } from './watch/source-changes.ts';
