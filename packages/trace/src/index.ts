export type { AppReportFields, AppReportKind } from './app-events.ts';
export { Attempt, type OutputLine } from './attempt.ts';
export type { CatalogEntry } from './catalog.ts';
export { type Detail, diffCatalogs, type EntryChange, summarizeChanges } from './changes/catalog-diff.ts';
export type { Lists } from './changes/catalog-history.ts';
export type {
  ArgumentsFit,
  AttachmentRef,
  CallAction,
  ChatToolRef,
  CheckFields,
  Decider,
  GivenFields,
  TurnOutcome,
} from './chat-events.ts';
export { Column } from './column.ts';
export { ConnectionState, type Phase } from './connection.ts';
export { Conversation, type Observer } from './conversation.ts';
export { type Debugger, isDebuggerLine, mayBePausedNow, mayPause } from './debugger.ts';
export { describeDebugger, describeDebuggerTimeout } from './debugger-text.ts';
export {
  type AuthFields,
  type AuthPurpose,
  type Content,
  type EventFields,
  type EventOf,
  eventText,
  type FrameFields,
  note,
  reasonFields,
  type TokenFacts,
  type TraceEvent,
  type TransportName,
  textFields,
} from './events.ts';
export type { Facts } from './facts.ts';
export { createHeader, isTarget, type MaskedSecret, parseEvent, parseHeader, type TraceHeader } from './format.ts';
export type { HttpExchange } from './http-history.ts';
export { readBridgeMessage } from './log/app-rows.ts';
export {
  decodeUnicodeEscapes,
  describeEvent,
  describeExit,
  describeMessage,
  describeTask,
  foldForSearch,
} from './log/describe.ts';
export type { Placement } from './log/exchanges.ts';
export { type Filter, parseFilter, type RowFacts } from './log/filter.ts';
export { type Level, levelNamed } from './log/levels.ts';
export { modelFailureText } from './log/model-rows.ts';
export { OUTPUT_GRACE_MS } from './log/output-links.ts';
export { describeRowNote, rowTitle } from './log/row-labels.ts';
export type { EntryRef } from './log/row-table.ts';
export { type StatusAlias, statusAlias } from './log/status-alias.ts';
export { dropCodesOfMasked } from './mask-coded.ts';
export type { ModelFailure, ModelFailureCode, ModelFormat, ModelPurpose, Usage } from './model-events.ts';
export { maskStreamed, type Span, streamedText } from './model-stream.ts';
export { recentOutput } from './recent-output.ts';
export { type EventListener, Recorder } from './recorder.ts';
export { KEYWORD_FIELDS, markedSecrets } from './secret-positions.ts';
export { secretLabel } from './secrets/secret-labels.ts';
export { findStacks } from './stack/parse.ts';
export {
  firstLineOf,
  locationOf,
  mainError,
  type Stack,
  type StackError,
  type StackFrame,
  throwingFrame,
  withoutColour,
} from './stack/stack.ts';
export { MemoryStore } from './store.ts';
export { REPEAT_LIMITS, type Timing, Timings } from './timing.ts';
export type { AuthStep } from './view/auth-queries.ts';
export type { CatalogItem, CatalogListing } from './view/catalog-queries.ts';
export { type Handshake, type Overview, overview } from './view/connection-queries.ts';
export type { CatalogChanges, ResultDiff } from './view/diff-queries.ts';
export type { EntrySummary } from './view/entry-reader.ts';
export { type Body, type Exchange, exchange, valueText } from './view/exchange-queries.ts';
export type { ValueRef } from './view/large-value-queries.ts';
export { type Row, type RowWindow, readRow } from './view/log-queries.ts';
export { type CallOutput, type OutputItem, readCallOutput, stackAt } from './view/output-queries.ts';
export { traceQueries } from './view/queries.ts';
export type { SubscriptionFacts } from './view/subscription-index.ts';
export type { FeedItem } from './view/subscription-queries.ts';
export type { ToolTiming } from './view/timing-queries.ts';
export { TraceView } from './view/trace-view.ts';
