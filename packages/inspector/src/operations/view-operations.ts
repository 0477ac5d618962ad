// Queries that only read a session. Most also run in an exported page, so their code must not use Node APIs.
import { appQueries } from '@mcp-inspect/apps';
import { costQueries as costs } from '@mcp-inspect/checks';
import { findingQueries } from '@mcp-inspect/checks/browser';
import { diagnosisQueries } from '@mcp-inspect/diagnosis';
import type { JsonPath } from '@mcp-inspect/json';
import { modelQueries } from '@mcp-inspect/model';
import { traceQueries as trace } from '@mcp-inspect/trace';
import * as v from 'valibot';
import { listKind as kind, optionalNumber, text, wholeNumber } from './inputs.ts';
import { operation } from './operation.ts';

const row = wholeNumber;
const path: v.GenericSchema<JsonPath> = v.array(v.union([text, wholeNumber]));
const entry = { seq: wholeNumber, member: optionalNumber };
const selection = { filter: text, cleared: v.optional(wholeNumber) };
const range = { offset: wholeNumber, length: wholeNumber };

export const viewOperations = {
  activity: operation({ bins: wholeNumber }, trace.activity),
  appReport: operation({ row, view: optionalNumber }, appQueries.appReport),
  authSteps: operation({}, trace.authSteps),
  body: operation(entry, trace.body),
  bodyPiece: operation({ ...entry, ...range }, trace.bodyPiece),
  bytePiece: operation({ seq: wholeNumber, ...range }, trace.bytePiece),
  callOutput: operation({ row }, trace.callOutput),
  callOutputVersion: operation({ row }, trace.callOutputVersion),
  catalog: operation({ kind }, trace.catalog),
  catalogChanges: operation({ span: v.picklist(['each', 'latest', 'all']) }, trace.catalogChanges),
  catalogCost: operation({}, costs.catalogCost),
  comparableResults: operation({ row }, trace.comparableResults),
  connectionReport: operation({}, diagnosisQueries.connectionReport),
  definition: operation({ kind, id: text, occurrence: optionalNumber }, trace.definition),
  eventFeed: operation({ subscription: wholeNumber, from: v.optional(text) }, trace.eventFeed),
  eventSubscriptions: operation({}, trace.eventSubscriptions),
  exchange: operation({ row }, trace.exchange),
  handshake: operation({}, trace.handshake),
  modelAnswer: operation({ seq: wholeNumber }, modelQueries.modelAnswer),
  resourceChanged: operation({ uri: text, after: row }, trace.resourceChanged),
  resultCost: operation({ row }, costs.resultCost),
  resultCosts: operation({}, costs.resultCosts),
  resultDiff: operation({ before: row, after: row }, trace.resultDiff),
  rowLength: operation({ row }, trace.rowLength),
  rowOfEvent: operation({ seq: wholeNumber }, trace.rowOfEvent),
  rowPosition: operation({ ...selection, row }, trace.rowPosition),
  rows: operation({ ...selection, start: v.union([wholeNumber, v.literal('end')]), count: wholeNumber }, trace.rows),
  runs: operation({ kind, id: text }, trace.runs),
  searchValue: operation({ ...entry, path, text }, trace.searchValue),
  stackAdvice: operation({}, diagnosisQueries.stackAdvice),
  stackAt: operation({ row }, trace.stackAt),
  toolCost: operation({ id: text, occurrence: optionalNumber }, costs.toolCost),
  toolTimings: operation({ span: v.picklist(['all', 'latest']) }, trace.toolTimings),
  valuePiece: operation({ ...entry, path, ...range }, trace.valuePiece),
  valueText: operation({ ...entry, path }, trace.valueText),
};

export const findingOperations = {
  catalogMarks: operation({ kind }, findingQueries.catalogMarks),
  findings: operation(
    { row: optionalNumber, subject: v.optional(v.object({ kind, id: text, occurrence: optionalNumber })) },
    findingQueries.findings,
  ),
  rowMarks: operation({ rows: v.array(row) }, findingQueries.rowMarks),
};
