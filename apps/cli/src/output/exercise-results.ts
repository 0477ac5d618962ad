import type { Case } from '@mcp-inspect/calls';
import {
  type CaseResult,
  describeTotals,
  describeVerdictCounts,
  isWarning,
  thrownLines,
  VERDICTS,
  verdictLabel,
} from '@mcp-inspect/calls';
import { joinPhrases, t, translate, translateForReport } from '@mcp-inspect/i18n/translate';
import { arrayText, clip, objectText, withMember } from '@mcp-inspect/json';
import { maskGivenSecrets } from '@mcp-inspect/protocol';
import { oneLine, printable, styled } from './terminal.ts';
import { padToWidth, widthOf } from './width.ts';

export type ExercisedCase = Case & CaseResult & { tool: string };

const verdictWidth = () => Math.max(...Object.values(VERDICTS).map((verdict) => widthOf(translate(verdict))));
const markWidth = () => Math.max(widthOf(t('FAULT')), widthOf(t('warn')));
const groupLabels = () => ({ normal: t('normal'), boundary: t('boundary'), wrong: t('wrong') });
const groupWidth = () => Math.max(...Object.values(groupLabels()).map(widthOf));
const countFaults = (cases: ExercisedCase[]) => cases.filter(({ fault }) => fault).length;

/** Formats a case. A good verdict takes one line. Any other verdict also shows the arguments and what happened. */
export function formatCase(row: ExercisedCase): string {
  const { group, label, verdict, fault, detail, exception, arguments: sent } = row;
  const thrown = exception?.evidence === 'stack' ? exception : row.thrown;
  const isGood = !exception && (verdict === 'answered' || verdict === 'refused');
  const verdictText = styled(
    padToWidth(translate(verdictLabel(row)), verdictWidth()),
    fault ? 'red' : isGood ? 'green' : 'yellow',
  );
  const mark = fault ? t('FAULT') : isWarning(row) ? t('warn') : '';
  const line = `${padToWidth(mark, markWidth())}  ${verdictText}  ${styled(padToWidth(groupLabels()[group], groupWidth()), 'dim')}  ${printable(oneLine(translate(label)))}`;
  const evidence = isGood
    ? []
    : [
        t('sent {json}', { json: clip(sent, 160) }),
        clip(oneLine(maskGivenSecrets(translate(detail))), 300),
        ...(thrown ? thrownLines(thrown) : []),
      ];
  return [line, ...evidence.map((text) => `         ${styled(text, 'dim')}`)].join('\n');
}

export function formatExerciseSummary(seed: number, cases: ExercisedCase[]): string {
  const counts = joinPhrases(describeVerdictCounts(cases).map(translate));
  const total = t('{totals} The seed was {seed}.', { totals: describeTotals(cases), seed });
  const failed = cases.some(({ fault, verdict }) => fault || verdict === 'not-judged');
  return `\n${counts}\n${styled(total, failed ? 'red' : cases.some(isWarning) ? 'yellow' : 'green')}`;
}

export function exerciseReport(seed: number, cases: ExercisedCase[]): string {
  const items = cases.map(
    ({ tool, group, label, violation, verdict, fault, detail, durationMs, exception, thrown, arguments: sent }) => {
      const fields = {
        tool,
        group,
        label: translateForReport(label),
        violation: violation && translateForReport(violation),
        verdict,
        fault,
        detail: maskGivenSecrets(translateForReport(detail)),
        durationMs: durationMs && Number(durationMs.toFixed(1)),
        exception,
        thrown,
      };
      return withMember(JSON.stringify(fields), 'arguments', sent);
    },
  );
  return objectText({ seed: String(seed), faults: String(countFaults(cases)), cases: arrayText(items) });
}
