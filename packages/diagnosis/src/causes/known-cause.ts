import type { Translatable } from '@mcp-inspect/i18n';
import type { Attempt, OutputLine } from '@mcp-inspect/trace';
import type { Cause, Diagnosis } from '../diagnosis.ts';

/** The argument of a row's functions: the context, and the groups that `evidence` captured. */
type Found<Context> = Context & { groups: string[] };
type CauseText<Context> = Translatable | ((found: Found<Context>) => Translatable);

/** One row of a table of causes. It must say only what its evidence proves, and call the rest a guess. */
export interface KnownCause<Context> {
  /** Text that shows this cause: a line of output, or the body of a response. */
  evidence?: RegExp;
  /** What else must be true. */
  when?: (found: Found<Context>) => unknown;
  /** Omit it if the server's own error message is clear enough. */
  cause?: CauseText<Context>;
  fix: CauseText<Context>;
  /** A command to run, or a change that takes one click. */
  offer?: (found: Found<Context>) => Pick<Cause, 'run' | 'remedy'>;
  rule?: Diagnosis['rule'];
  /** A public report of it. */
  source?: string;
}

export interface ProcessContext {
  attempt: Attempt;
  /** The process's output, without colours. */
  lines: OutputLine[];
  isReady: boolean;
}

export interface ProcessCause extends KnownCause<ProcessContext> {
  /** This line always ends the process, so it is searched for in all output. Other rows see only the final error. */
  isFatal?: true;
}

export type Explanation = Pick<Diagnosis, 'fix'> & Partial<Diagnosis>;

/** The explanation from the first row that matches. */
export function explainBy<Context>(rows: KnownCause<Context>[], context: Context, text = ''): Explanation | undefined {
  for (const { evidence, when, cause, fix, offer, rule } of rows) {
    const match = evidence ? evidence.exec(text) : [];
    if (!match) continue;
    // In a pattern with `|`, the groups of the unmatched alternatives are undefined.
    const found = { ...context, groups: match.slice(1).filter((group) => group !== undefined) };
    if (when && !when(found)) continue;
    const resolveText = (causeText: CauseText<Context>) =>
      typeof causeText === 'function' ? causeText(found) : causeText;
    return {
      ...(cause && { cause: resolveText(cause) }),
      ...(rule && { rule }),
      fix: resolveText(fix),
      ...offer?.(found),
    };
  }
  return undefined;
}

/** How a language prints an uncaught error or a build error. */
export interface CrashFormat {
  /** Matches the error's line. Its first group is the message; without one, the message is the next line. */
  error: RegExp;
  /** Where a compiler error is. Its groups are the file and the line. Other errors have a stack trace for that. */
  place?: RegExp;
  /** Marks compiler errors. The first one is reported, rather than the last. */
  isBuild?: true;
  /** Output that proves that the process did not go on after the error. */
  fatal?: RegExp;
}

export interface Language {
  /** The name of a program or a script that shows a server's language. */
  launcher: RegExp;
  crashes: CrashFormat[];
  crashFix?: Translatable;
  /** How to keep a server running on stdio. */
  serveFix: Translatable;
  strayOutputFix?: Translatable;
  encodingFix?: Translatable;
  causes: ProcessCause[];
}

export const interpreterOf = ({ facts, start }: Attempt): string => facts.executable ?? start?.command ?? '';

export const fileName = (path: string): string => path.replace(/^.*[\\/]/s, '');

export const printed = ({ lines }: ProcessContext, pattern: RegExp): boolean =>
  lines.some(({ text }) => pattern.test(text));

/** The process ended with code 0 before the handshake. */
export const exitedZeroBeforeHandshake = ({ attempt, isReady }: ProcessContext): boolean =>
  attempt.exit?.code === 0 && !isReady;
