export {
  type Browser,
  type Grant,
  type GrantStore,
  resourceOf,
  SIGN_IN_CANCELLED,
  SignInError,
  type SignInHost,
  type SignInPrompt,
} from './auth/sign-in-host.ts';
export { CANCELLED, Call, type CallOutcome } from './call.ts';
export { findTargetProblem } from './check-target.ts';
export type { Gate, Hold, Released } from './gate.ts';
export { ACCEPTED_ENCODINGS, decoded } from './http/content-encoding.ts';
export { readBody, scrubberFor, wireHeaders, withoutSecrets } from './http/http-client.ts';
export { HttpFailure, toFailure } from './http/http-failure.ts';
export { isListening } from './http/is-listening.ts';
export { encodeHeaderValue, mirroredHeaders } from './http/mirrored-headers.ts';
export {
  bodyEvent,
  describeMissingReply,
  fromLatin1,
  isEventStream,
  needsAuthorization,
} from './http/response-reader.ts';
export { asUtf8, headersOf, proxyFor, Routes } from './http/routes.ts';
export { investigateProcess } from './investigation/investigate.ts';
export { applyChange } from './investigation/remedy.ts';
export { declaredLists, fetchList } from './listing.ts';
export { reusableParams } from './requests.ts';
export { type Ask, needsUser } from './responder.ts';
export { Session } from './session.ts';
export { SessionSync } from './session-sync.ts';
export { describeVaryingPath, withEffectiveCwd } from './stdio/desktop.ts';
export { getEnvVariable, serverEnvironment } from './stdio/environment.ts';
export { findCommand, findLeadingProgram, isFile } from './stdio/find-command.ts';
export { endTree, signalTree, startTree } from './stdio/process-tree.ts';
export { ServerOutput } from './stdio/server-output.ts';
export { StdioLines, withoutEol } from './stdio/stdio-lines.ts';
export { describeSpawnError, exitFailure, processStart } from './stdio/stdio-transport.ts';
export { splitStdoutLine } from './stdio/stdout-line.ts';
export { timeoutOf } from './timeouts.ts';
export { frameTooLarge, MAX_FRAME_BYTES, SESSION_EXPIRED, toContent } from './transport.ts';
export { aborted, defer, LONGEST_TIMER_MS, unlessAborted, withTimeout } from './waiting.ts';
