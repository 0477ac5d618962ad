import { authSteps } from './auth-queries.ts';
import { catalog, definition, resourceChanged, runs } from './catalog-queries.ts';
import { handshake } from './connection-queries.ts';
import { catalogChanges, comparableResults, resultDiff } from './diff-queries.ts';
import { body, bodyPiece, exchange, valueText } from './exchange-queries.ts';
import { searchValue, valuePiece } from './large-value-queries.ts';
import { activity, bytePiece, rowLength, rowOfEvent, rowPosition, rows } from './log-queries.ts';
import { callOutput, callOutputVersion, stackAt } from './output-queries.ts';
import { eventFeed, eventSubscriptions } from './subscription-queries.ts';
import { toolTimings } from './timing-queries.ts';

/** The page's queries about a trace. Each takes a TraceView and one object, and uses no Node API. */
export const traceQueries = {
  activity,
  authSteps,
  body,
  bodyPiece,
  bytePiece,
  callOutput,
  callOutputVersion,
  catalog,
  catalogChanges,
  comparableResults,
  definition,
  eventFeed,
  eventSubscriptions,
  exchange,
  handshake,
  resourceChanged,
  resultDiff,
  rowLength,
  rowOfEvent,
  rowPosition,
  rows,
  runs,
  searchValue,
  stackAt,
  toolTimings,
  valuePiece,
  valueText,
};
