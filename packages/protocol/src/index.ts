export {
  type Answer,
  type ClientSettings,
  defaultCapabilities,
  errorAnswer,
  fullCapabilities,
  type Question,
} from './client-settings.ts';
export { type DockerOptions, readDockerOptions } from './docker-options.ts';
export {
  DELIVERY_METHODS,
  DELIVERY_MODES,
  type DeliveryMode,
  deliveryModeOf,
  isSubscriptionMethod,
  occurrencesIn,
  streamStepOf,
} from './event-messages.ts';
export { createFailure, type Failure, failureAdvice, failureCause, failureText, withCause } from './failure.ts';
export {
  decodedForms,
  findGivenSecrets,
  givenSecrets,
  maskGivenSecrets,
  maskKeys,
  maskSecretsNamed,
  rememberIfSecret,
  rememberSecret,
  rememberSecretsOfProcess,
  rememberSecretsOfRequest,
  type SecretMatch,
} from './given-secrets.ts';
export { type HeaderList, headerValue, mediaType, mergeHeaders } from './headers.ts';
export {
  isSecretName,
  MASK,
  markSecret,
  maskArgs,
  maskCommand,
  maskEnv,
  maskHeaders,
  maskMarkedSecrets,
  maskNamedArgs,
  maskTarget,
  maskUrl,
  secretsOfUrl,
} from './mask.ts';
export {
  idKey,
  isNotFoundReply,
  looksLikeFrame,
  type Message,
  otherSide,
  progressTokenOf,
  readFrame,
  revisionsInError,
  type Side,
  statedRevision,
  subjectOf,
  withIdFault,
} from './message.ts';
export { MODEL_APIS, type ModelApi, modelBlocks, modelDefinition, modelTexts } from './model-text.ts';
export { ANSWER_ACTIONS, DECLINED, readAnswer, writeAnswer } from './prepared-answer.ts';
export { idsAnsweredBy, RequestMap, receiverOf, requestKey } from './request-map.ts';
export { shellCommand, shellWord } from './shell.ts';
export {
  allowsBatches,
  CORE_LIST_KINDS,
  type CoreListKind,
  declaresList,
  errorMeaning,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  INVALID_REQUEST,
  isCoreList,
  isModern,
  isOutputValidationError,
  isRunMethod,
  LATEST_LEGACY_REVISION,
  LIST_KINDS,
  LISTS,
  type ListKind,
  LOG_LEVELS,
  listCapability,
  listKindOf,
  META,
  METHOD_NOT_FOUND,
  MODERN_REVISION,
  REVISIONS,
  RUN_METHODS,
  SERVER_ERROR,
  SESSION_META,
  TASKS_EXTENSION,
  UNKNOWN_METHOD,
} from './spec.ts';
export {
  type CommandTarget,
  describeTarget,
  isLoopback,
  isUrl,
  isValidHttpUrl,
  type OAuthSettings,
  type Target,
  type UrlTarget,
} from './target.ts';
export { APP_MIME_TYPE, APPS_EXTENSION, isForApp, isForModel, viewUriOf } from './tool-view.ts';
export {
  judgeReply,
  STATUSES,
  type Status,
  startedTaskId,
  statusOfFailure,
  type Verdict,
  wantsInput,
} from './verdict.ts';
