import { msg, sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { isClearRefusal } from '../refusal.ts';
import { type Attempt, describeReply, editText, textsOf } from '../reply.ts';
import type { Thrown } from '../server-output.ts';
import type { OutputProblem } from '../violations.ts';
import type { Case } from './cases.ts';
import type { UnhandledException } from './exception.ts';

/** The label of each verdict, keyed by the id that `--json` prints. */
export const VERDICTS = {
  answered: msg('verdict.answered', 'answered'),
  refused: msg('verdict.refused', 'refused clearly'),
  'refused-unclearly': msg('verdict.refused-unclearly', 'refused unclearly'),
  'accepted-invalid': msg('verdict.accepted-invalid', 'accepted invalid input'),
  'broke-output-schema': msg('verdict.broke-output-schema', 'broke its output schema'),
  'invalid-reply': msg('verdict.invalid-reply', 'sent an invalid reply'),
  hung: msg('verdict.hung', 'hung'),
  crashed: msg('verdict.crashed', 'crashed'),
  'not-judged': msg('verdict.not-judged', 'not judged'),
};

export type Verdict = keyof typeof VERDICTS;

export interface CaseResult {
  verdict: Verdict;
  /** Whether this result fails the run. */
  fault: boolean;
  detail: Translatable;
  durationMs?: number;
  seq?: number;
  /** The arguments were valid, and the tool failed with an exception. `verdict` still judges the reply's wording. */
  exception?: UnhandledException;
  /** The last stack trace that the server printed during a case with a fault. */
  thrown?: Thrown;
}

const EXCEPTION_LABELS = {
  stack: msg('verdict.exception', 'unhandled exception'),
  wording: msg('verdict.likely-exception', 'likely exception'),
};

export const verdictLabel = ({ verdict, exception }: CaseResult): Translatable =>
  exception ? EXCEPTION_LABELS[exception.evidence] : VERDICTS[verdict];

export function judgeCase(
  { violation, oftenAccepted, unchecked }: Case,
  attempt: Attempt,
  output: OutputProblem | undefined,
): CaseResult {
  const { reply, failure, seq, durationMs } = attempt;
  const result = (verdict: Verdict, fault: boolean, detail = describeReply(reply)) => ({
    verdict,
    fault,
    detail: editText(detail, (english) => clip(english, 1000)),
    seq,
    durationMs,
  });
  if (failure?.kind === 'timeout') return result('hung', true);
  if (failure?.kind === 'exited' || failure?.kind === 'network') return result('crashed', true);
  if (failure?.kind === 'http') return result('refused-unclearly', false);
  if (failure || reply.status === 'cancelled') return result('not-judged', false);
  if (reply.status === 'invalid') return result('invalid-reply', true, reply.problem);

  const text = clip(textsOf(reply).join('\n'), 10_000);
  if (reply.status !== 'ok') {
    const detail =
      reply.status === 'error'
        ? describeReply(reply)
        : text
          ? verbatim(text)
          : msg('exercise.empty-error', 'The error has no text.');
    return result(isClearRefusal(reply) ? 'refused' : 'refused-unclearly', false, detail);
  }
  if (violation && !oftenAccepted) return result('accepted-invalid', true, violation);
  if (output)
    return result(output.isUnchecked ? 'not-judged' : 'broke-output-schema', !output.isUnchecked, output.message);
  if (unchecked) return result('not-judged', false, unchecked);
  if (!violation) return result('answered', false, verbatim(text));
  const why = msg(
    'exercise.only-a-warning',
    'This is only a warning, because many frameworks accept such input on purpose.',
  );
  return result('accepted-invalid', false, sentences(violation, why));
}

/** If every case was refused, the run has no fault, but it has tested little more than the tool's input validation. */
export const wasAllRefused = (results: CaseResult[]): boolean =>
  results.every(({ verdict }) => verdict === 'refused' || verdict === 'refused-unclearly');

/** A warning is worth fixing, but does not fail the run. */
export const isWarning = ({ verdict, fault, exception }: CaseResult): boolean =>
  !fault && (exception !== undefined || verdict === 'accepted-invalid' || verdict === 'refused-unclearly');

/** One item for each verdict that occurred, such as "3 answered". */
export const describeVerdictCounts = (results: CaseResult[]): Translatable[] =>
  [...Object.values(VERDICTS), ...Object.values(EXCEPTION_LABELS)].flatMap((verdict) => {
    const count = results.filter((result) => verdictLabel(result).code === verdict.code).length;
    return count > 0 ? msg('exercise.verdict-count', '{count, number} {verdict}', { count, verdict }) : [];
  });

export function describeTotals(results: CaseResult[]): Translatable {
  const faults = results.filter(({ fault }) => fault).length;
  const warnings = results.filter(isWarning).length;
  const totals = msg(
    'exercise.totals',
    '{faults, plural, one {# fault} other {# faults}} and {warnings, plural, one {# warning} other {# warnings}} in {cases, plural, one {# case} other {# cases}}.',
    { faults, warnings, cases: results.length },
  );
  const count = results.filter(({ verdict }) => verdict === 'not-judged').length;
  if (count === 0) return totals;
  return sentences(
    totals,
    msg(
      'exercise.not-judged-count',
      '{count, plural, one {# case was not judged, so the run has not passed.} other {# cases were not judged, so the run has not passed.}}',
      { count },
    ),
  );
}
