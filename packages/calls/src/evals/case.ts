import { arrayText, indent, itemsOf, objectText, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';

export const DEFAULT_RUNS = 5;
export const MAX_RUNS = 100;

export interface ExpectedCall {
  tool: string;
  /** Exact JSON: a part of the arguments. */
  arguments?: string;
}

/** What a user says, and what the model should do then. */
export interface CaseContent {
  name: string;
  prompt: string;
  runs?: number;
  /** The share of runs that must pass, from 0 to 1. */
  threshold?: number;
  /** A model wrote the case, and nobody has accepted it yet. */
  isDraft?: boolean;
  /** Empty: no tool may be called. Undefined: any call is fine. */
  calls?: ExpectedCall[];
  never: string[];
  /** Texts that the answer must contain. */
  answer: string[];
}

export interface EvalCase extends CaseContent {
  /** As written in the file, comments included. */
  source: string;
  line: number;
}

const stringsOf = (json: string | undefined): string[] =>
  (json && typeOf(json) === 'string' ? [json] : itemsOf(json)).map((item) => JSON.parse(item));

const numberOf = (json: string | undefined) => (json === undefined ? undefined : Number(json));

/** Reads a case that fits the file's schema. */
export function readCase(json: string): CaseContent {
  const calls = sliceAt(json, ['expect', 'calls']);
  return {
    name: stringAt(json, ['name']) ?? '',
    prompt: stringAt(json, ['prompt']) ?? '',
    runs: numberOf(sliceAt(json, ['runs'])),
    threshold: numberOf(sliceAt(json, ['threshold'])),
    isDraft: sliceAt(json, ['draft']) === 'true',
    calls:
      calls === undefined
        ? undefined
        : itemsOf(calls).map((call) => ({
            tool: stringAt(call, ['tool']) ?? '',
            arguments: sliceAt(call, ['arguments']),
          })),
    never: stringsOf(sliceAt(json, ['expect', 'never'])),
    answer: stringsOf(sliceAt(json, ['expect', 'answer'])),
  };
}

/** The source of a case, as it is written to the file. */
export function composeCase({ name, prompt, runs, threshold, isDraft, calls, never, answer }: CaseContent): string {
  const callText = (call: ExpectedCall) => objectText({ tool: JSON.stringify(call.tool), arguments: call.arguments });
  return indent(
    objectText({
      name: JSON.stringify(name),
      draft: isDraft ? 'true' : undefined,
      prompt: JSON.stringify(prompt),
      runs: runs?.toString(),
      threshold: threshold?.toString(),
      expect: objectText({
        calls: calls && arrayText(calls.map(callText)),
        never: never.length > 0 ? JSON.stringify(never) : undefined,
        answer: JSON.stringify(answer.length > 1 ? answer : answer[0]),
      }),
    }),
  );
}
