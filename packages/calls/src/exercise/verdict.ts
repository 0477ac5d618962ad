import { sliceAt } from '@mcp-inspect/json/slices';
import { clip } from '@mcp-inspect/json/text';
import { type Attempt, describeReply, type Reply, textsOf } from '../reply.ts';
import type { Case } from './cases.ts';

/** By the id that `--json` prints. */
export const VERDICTS = {
  answered: 'answered',
  refused: 'refused clearly',
  'refused-unclearly': 'refused unclearly',
  'accepted-invalid': 'accepted though invalid',
  'broke-output-schema': 'broke its output schema',
  'invalid-reply': 'sent an invalid reply',
  hung: 'hung',
  crashed: 'crashed',
  'not-judged': 'not judged',
} as const;

export type Verdict = keyof typeof VERDICTS;

export interface CaseResult {
  verdict: Verdict;
  /** Whether it fails the run. */
  fault: boolean;
  detail: string;
  durationMs?: number;
  seq?: number;
}

const INTERNAL_ERROR = '-32603';
const NO_REASON = /^\W*(error executing tool \S+|(unknown |internal |server )*error|failed|something went wrong)?\W*$/i;
/** What Python and JavaScript say when a handler trips over a value that it never checked. */
const ACCIDENT =
  /Traceback \(most|\b(Type|Key|Index|Attribute|Reference)Error\b|Cannot read propert|is not (a function|iterable|defined)|object (has no attribute|is not)|index out of range|unsupported operand|division by zero|cannot fit 'int'|^\s+at .+:\d+:\d+/m;
const ABOUT_INPUT = /valid|requir|must|expect|missing|argument|param|参数|必须|无效/i;

function isClear(reply: Reply, text: string): boolean {
  if (NO_REASON.test(text) || ACCIDENT.test(text)) return false;
  return reply.status !== 'error' || sliceAt(reply.value, ['code']) !== INTERNAL_ERROR || ABOUT_INPUT.test(text);
}

export function judgeCase(
  { violation, forgivable }: Case,
  attempt: Attempt,
  outputFault: string | undefined,
): CaseResult {
  const { reply, failure, seq, durationMs } = attempt;
  const result = (verdict: Verdict, fault: boolean, detail = describeReply(reply)) => ({
    verdict,
    fault,
    detail: clip(detail, 1000),
    seq,
    durationMs,
  });
  if (failure?.kind === 'timeout') return result('hung', true);
  if (failure?.kind === 'exited' || failure?.kind === 'network') return result('crashed', true);
  if (failure?.kind === 'http') return result('refused-unclearly', false);
  if (failure || reply.status === 'cancelled') return result('not-judged', false);
  if (reply.status === 'invalid') return result('invalid-reply', true, reply.trouble);

  const text = clip(textsOf(reply).join('\n'), 10_000);
  if (reply.status !== 'ok') {
    const detail = reply.status === 'error' ? describeReply(reply) : text || 'The error has no text.';
    return result(isClear(reply, text) ? 'refused' : 'refused-unclearly', false, detail);
  }
  if (violation && !forgivable) return result('accepted-invalid', true, violation);
  if (outputFault) return result('broke-output-schema', true, outputFault);
  return violation ? result('accepted-invalid', false, `Tolerated. ${violation}`) : result('answered', false, text);
}

/** Such a run has no fault, and yet has hardly reached the tool. */
export const wasAllRefused = (results: CaseResult[]): boolean =>
  results.every(({ verdict }) => verdict.startsWith('refused'));

export function countVerdicts(results: CaseResult[]): [Verdict, number][] {
  const counts = (Object.keys(VERDICTS) as Verdict[]).map((id): [Verdict, number] => [
    id,
    results.filter(({ verdict }) => verdict === id).length,
  ]);
  return counts.filter(([, count]) => count > 0);
}
