// What is known of an eval before any request is spent.
import { type CaseContent, DEFAULT_RUNS, type ExpectedCall } from '@mcp-inspect/calls';
import { msg, type Translatable, UserError } from '@mcp-inspect/i18n';
import { clip, formatPath, membersOf, sliceAt, typeOf } from '@mcp-inspect/json';
import { isDefinite } from '@mcp-inspect/schema';
import { validate } from '@mcp-inspect/schema/validate';
import { type CaseWarning, EVAL_LIMITS, type EvalPlan } from '../evals/eval-types.ts';
import { sum } from '../evals/statistics.ts';
import { allowedNames } from './chat-rules.ts';
import type { ChatTool } from './chat-tools.ts';

export type ListedTool = Pick<ChatTool, 'tool' | 'definition'>;

export interface EvalSettings {
  cases: CaseContent[];
  /** Replaces each case's own number. */
  runs?: number;
  /** Tools that may run. `all` stands for every tool. */
  allow?: string[];
  /** Descriptions to try, by tool. Every model then runs the cases with these too. */
  descriptions?: [tool: string, text: string][];
}

/** A server's patterns may never finish, so they are not run here. */
const NO_PATTERNS = msg('eval.patterns-skipped', 'Patterns were not checked.');

const listOf = (tools: ListedTool[]) => ({
  count: tools.length,
  names: clip(tools.map(({ tool }) => tool).join(', '), 300),
});

const noSuchTool = (name: string, tools: ListedTool[]) =>
  msg(
    'eval.no-such-tool',
    'The server offers a model no tool named {name}. {count, plural, =0 {It offers none.} other {It has: {names}.}}',
    { name, ...listOf(tools) },
  );

/** The expected arguments are only a part, so only what is wrong with a single value counts. */
function argumentProblems({ tool, arguments: given = '{}' }: ExpectedCall, definition: string): Translatable[] {
  const schema = sliceAt(definition, ['inputSchema']) ?? '{}';
  const known = membersOf(sliceAt(schema, ['properties'])).map(([key]) => key);
  const unknown = membersOf(given).filter(([key]) => known.length > 0 && !known.includes(key));
  if (unknown.length > 0)
    return unknown.map(([key]) =>
      msg('eval.unknown-argument', 'The schema of {tool} lists no argument named {key}. It has: {known}.', {
        tool,
        key,
        known: clip(known.join(', '), 300),
      }),
    );
  return validate(schema, given, NO_PATTERNS)
    .filter(isDefinite)
    .filter(({ path }) => !['object', 'array'].includes(typeOf(sliceAt(given, path) ?? '{}')))
    .map(({ path, message }) =>
      msg('eval.unfit-argument', 'The expected {path} does not fit the schema of {tool}. {message}', {
        tool,
        path: formatPath(path),
        message,
      }),
    );
}

/** Checks a case against the catalog. */
export function checkCase({ name, calls = [], never }: CaseContent, tools: ListedTool[]): CaseWarning[] {
  const find = (wanted: string) => tools.find(({ tool }) => tool === wanted);
  const warning = (text: Translatable, isFatal = false) => ({ name, text, isFatal });
  return [
    ...calls.flatMap((call) => {
      const listed = find(call.tool);
      if (!listed) return warning(noSuchTool(call.tool, tools), true);
      return argumentProblems(call, listed.definition).map((text) => warning(text));
    }),
    ...never
      .filter((tool) => !find(tool))
      .map((tool) =>
        warning(msg('eval.never-unknown', '"never" names {tool}, which the server does not offer.', { tool })),
      ),
  ];
}

/** Whether the run goes on after a call to this tool. A call that fails the case never runs. */
export const mayRun = ({ calls, never }: CaseContent, allow: string[], tool: string): boolean =>
  allow.includes(tool) && !never.includes(tool) && calls?.length !== 0;

function answerWarnings({ name, calls = [], answer }: CaseContent, allow: string[]): CaseWarning[] {
  const tools = [...new Set(calls.map(({ tool }) => tool))].filter((tool) => !allow.includes(tool));
  if (answer.length === 0 || tools.length === 0) return [];
  const text = msg(
    'eval.answer-needs-allow',
    'This case cannot pass, because there is no answer until {tools} has run. Allow that, or remove "answer".',
    { tools },
  );
  return [{ name, text, isFatal: false }];
}

export const runsOf = (each: CaseContent, { runs }: EvalSettings): number => runs ?? each.runs ?? DEFAULT_RUNS;

/** Throws if the settings cannot be used. */
export function planEval(settings: EvalSettings, modelCount: number, tools: ListedTool[]): EvalPlan {
  const { cases, descriptions = [] } = settings;
  const allow = allowedNames(settings.allow ?? [], tools);
  for (const name of [...allow, ...descriptions.map(([tool]) => tool)])
    if (!tools.some(({ tool }) => tool === name)) throw new UserError(noSuchTool(name, tools));
  if (modelCount > EVAL_LIMITS.models)
    throw new UserError(
      msg('eval.too-many-models', 'One eval takes at most {limit} models.', { limit: EVAL_LIMITS.models }),
    );

  const checked = cases.map((each) => ({ each, warnings: checkCase(each, tools) }));
  const runnable = checked.filter(({ warnings }) => !warnings.some(({ isFatal }) => isFatal)).map(({ each }) => each);
  const columns = modelCount * (descriptions.length > 0 ? 2 : 1);
  const runs = columns * sum(runnable, (each) => runsOf(each, settings));
  if (runs > EVAL_LIMITS.runs)
    throw new UserError(
      msg(
        'eval.too-many-runs',
        'That would be {runs, number} runs, and the limit is {limit, number}. Choose fewer runs, cases or models.',
        { runs, limit: EVAL_LIMITS.runs },
      ),
    );
  const stepsOf = (each: CaseContent) => (tools.some(({ tool }) => mayRun(each, allow, tool)) ? EVAL_LIMITS.steps : 1);
  return {
    runs,
    requests: { min: runs, max: columns * sum(runnable, (each) => runsOf(each, settings) * stepsOf(each)) },
    warnings: [
      ...checked.flatMap(({ warnings }) => warnings),
      ...runnable.flatMap((each) => answerWarnings(each, allow)),
    ],
  };
}
