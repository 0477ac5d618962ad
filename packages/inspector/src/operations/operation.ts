import { msg, UserError } from '@mcp-inspect/i18n';
import * as v from 'valibot';

/** Something that the page or the command line can ask for. `Subject` is what it acts on, such as a session. */
export interface Operation<Subject, Input, Result> {
  input: v.GenericSchema<unknown, Input>;
  run: (subject: Subject, input: Input) => Result;
}

export type InputOf<Declared> = Declared extends { run: (subject: never, input: infer Input) => unknown }
  ? Input
  : never;
export type OutputOf<Declared> = Declared extends { run: (...args: never[]) => infer Result } ? Result : never;

/** Declares an operation. Its name is its key in a table of operations. */
export function operation<Subject, Entries extends v.ObjectEntries, Result>(
  entries: Entries,
  run: (subject: Subject, input: v.InferOutput<v.ObjectSchema<Entries, undefined>>) => Result,
): Operation<Subject, v.InferOutput<v.ObjectSchema<Entries, undefined>>, Result> {
  return { input: v.object(entries), run };
}

/** The message names the parameter but never repeats its value, which may be a secret. */
export function parseInput<Input>(schema: v.GenericSchema<unknown, Input>, given: unknown): Input {
  const { success, output, issues } = v.safeParse(schema, given, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const name = v.getDotPath(issue) ?? 'params';
  throw new UserError(
    issue.input === undefined
      ? msg('operation.missing-parameter', 'The parameter "{name}" is missing.', { name })
      : msg('operation.bad-parameter', 'The parameter "{name}" is not valid. Expected: {expected}.', {
          name,
          expected: issue.expected ?? issue.type,
        }),
  );
}

export function perform<Subject, Input, Result>(
  { input, run }: Operation<Subject, Input, Result>,
  subject: NoInfer<Subject>,
  given: NoInfer<Input>,
): Result {
  return run(subject, parseInput(input, given));
}
