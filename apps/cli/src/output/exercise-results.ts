import type { Case } from '@mcp-inspect/calls/exercise/cases';
import { type CaseResult, countVerdicts, VERDICTS } from '@mcp-inspect/calls/exercise/verdict';
import { countOf } from '@mcp-inspect/i18n/units';
import { arrayText, objectText, withMember } from '@mcp-inspect/json/compose';
import { clip } from '@mcp-inspect/json/text';
import { oneLine, printable, styled } from './terminal.ts';

export type ExercisedCase = Case & CaseResult & { tool: string };

const VERDICT_WIDTH = Math.max(...Object.values(VERDICTS).map(({ length }) => length));
const countFaults = (cases: ExercisedCase[]) => cases.filter(({ fault }) => fault).length;

/** One line for a good verdict; any other also shows what was sent and what came. */
export function formatCase({ group, label, verdict, fault, detail, arguments: sent }: ExercisedCase): string {
  const isGood = verdict === 'answered' || verdict === 'refused';
  const judged = styled(VERDICTS[verdict].padEnd(VERDICT_WIDTH), fault ? 'red' : isGood ? 'green' : 'yellow');
  const line = `${fault ? 'FAULT' : '     '}  ${judged}  ${styled(group.padEnd(8), 'dim')}  ${printable(oneLine(label))}`;
  const evidence = isGood ? [] : [`sent ${clip(sent, 160)}`, clip(oneLine(detail), 300)];
  return [line, ...evidence.map((text) => `         ${styled(text, 'dim')}`)].join('\n');
}

export function formatExerciseSummary(seed: number, cases: ExercisedCase[]): string {
  const counts = countVerdicts(cases).map(([verdict, count]) => `${count} ${VERDICTS[verdict]}`);
  const faults = countFaults(cases);
  const total = `${countOf(faults, 'fault')} in ${countOf(cases.length, 'case')}, with seed ${seed}`;
  return `\n${counts.join(', ')}\n${styled(total, faults > 0 ? 'red' : 'green')}`;
}

export function exerciseReport(seed: number, cases: ExercisedCase[]): string {
  const items = cases.map(({ tool, group, label, violation, verdict, fault, detail, durationMs, arguments: sent }) => {
    const known = {
      tool,
      group,
      label,
      violation,
      verdict,
      fault,
      detail,
      durationMs: durationMs && Number(durationMs.toFixed(1)),
    };
    return withMember(JSON.stringify(known), 'arguments', sent);
  });
  return objectText({ seed: String(seed), faults: String(countFaults(cases)), cases: arrayText(items) });
}
