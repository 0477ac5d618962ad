import { acceptCase, addCase, composeCase, removeCase, replaceCase } from '@mcp-inspect/calls';
import { compact, stringAt } from '@mcp-inspect/json';
import { EVAL_LIMITS } from '@mcp-inspect/model';
import { findMalformation, planEval } from '@mcp-inspect/model/node';
import * as v from 'valibot';
import type { Inspector } from '../inspector.ts';
import { modelChoice } from '../models/model-inputs.ts';
import { optionalText, text, wholeNumberIn } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { evalSettings } from './eval-inputs.ts';
import { toolsOfEval } from './eval-server.ts';
import { freeCaseName } from './evals.ts';

const session = text;
const request = { session, models: v.array(modelChoice), names: v.optional(v.array(text)), ...evalSettings };

/** Arguments that are empty or not JSON are left out, so that any arguments pass. */
const expectedArguments = (written: string) =>
  findMalformation(written) || ['', '{}'].includes(compact(written)) ? undefined : written.trim();

/** Cases change with `callsVersions.file` of the app's state and with the catalog, and reports with `evalsVersion`. */
export const evalOperations = {
  evalCases: operation({ session }, ({ evals }: Inspector, { session }) => evals.cases(session)),

  /** The source of a new case, with a free name. */
  proposeEval: operation(
    { session, prompt: text, calls: v.array(v.object({ tool: text, arguments: text })) },
    ({ evals }: Inspector, { session, prompt, calls }) =>
      composeCase({
        name: freeCaseName(prompt, evals.cases(session).cases),
        prompt,
        calls: calls.map((call) => ({ tool: call.tool, arguments: expectedArguments(call.arguments) })),
        never: [],
        answer: [],
      }),
  ),

  addEval: operation({ session, source: text }, ({ calls }: Inspector, { source }) =>
    calls.change((file) => addCase(file, source)),
  ),

  /** Here and below, `was` is the case's present `source`. */
  replaceEval: operation({ session, was: text, source: text }, ({ calls }: Inspector, { was, source }) =>
    calls.change((file) => replaceCase(file, was, source)),
  ),

  removeEval: operation({ session, was: text }, ({ calls }: Inspector, { was }) =>
    calls.change((file) => removeCase(file, was)),
  ),

  /** Removes the draft mark. */
  acceptEval: operation({ session, was: text }, ({ calls }: Inspector, { was }) =>
    calls.change((file) => acceptCase(file, was)),
  ),

  /** Resolves once the drafts are in the file. */
  draftEvals: operation(
    { session, model: modelChoice, count: v.optional(wholeNumberIn(1, EVAL_LIMITS.drafts)) },
    ({ evals }: Inspector, { session, model, count = EVAL_LIMITS.defaultDrafts }) => evals.draft(session, model, count),
  ),

  /** The whole description of each tool that a model is offered. */
  toolDescriptions: operation({ session }, ({ sessions }: Inspector, given) =>
    toolsOfEval(sessions.live(given.session)).map(
      ({ tool, definition }) => [tool, stringAt(definition, ['description']) ?? ''] as const,
    ),
  ),

  /** Sends nothing. */
  planEval: operation(request, ({ evals, sessions }: Inspector, given) => {
    const tools = toolsOfEval(sessions.live(given.session));
    return planEval({ ...given, cases: evals.chosenCases(given) }, given.models.length, tools);
  }),

  /** Gives the report's id at once. */
  startEval: operation(request, ({ evals }: Inspector, given) => evals.start(given)),

  /** Also stops drafting. */
  stopEval: operation({ session }, ({ evals }: Inspector, { session }) => evals.stop(session)),

  /** Newest first. */
  evalReports: operation({ session }, ({ evals }: Inspector, { session }) => evals.summaries(session)),

  /** `report` and `baseline` are ids. Null if there is no such report. */
  evalReport: operation({ session, report: text, baseline: optionalText }, ({ evals }: Inspector, given) =>
    evals.report(given.session, given.report, given.baseline),
  ),

  removeEvalReport: operation({ session, report: text }, ({ evals }: Inspector, { session, report }) =>
    evals.remove(session, report),
  ),
};
