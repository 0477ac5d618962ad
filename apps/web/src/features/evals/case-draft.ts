import { type CaseContent, composeCase, type EvalCase, withoutIndent } from '@mcp-inspect/calls';
import { findSyntaxProblem, startOf } from '@mcp-inspect/json';
import { useDraft } from '../../data/drafts.ts';

/** A case as the user types it. It is stored as a draft, so do not rename these members. */
export interface CaseDraft {
  /** The source of the case that it replaces. */
  was?: string;
  /** JSON that the user wrote, which is saved instead of the fields. */
  source?: string;
  name: string;
  prompt: string;
  choice: 'calls' | 'none' | 'any';
  calls: { tool: string; arguments?: string }[];
  never: string[];
  /** One text on each line. */
  answer: string;
  runs: string;
  percent: string;
}

export const useCaseDraft = () => useDraft<CaseDraft>('eval-case');

export const EMPTY_CASE: CaseDraft = {
  name: '',
  prompt: '',
  choice: 'calls',
  calls: [{ tool: '' }],
  never: [],
  answer: '',
  runs: '',
  percent: '',
};

/** Multiplying by 100 leaves noise, as in 56.99999999999999. */
const tidy = (value: number) => Number(value.toPrecision(12));

export function draftOfCase({ name, prompt, calls, never, answer, runs, threshold }: CaseContent): CaseDraft {
  return {
    name,
    prompt,
    choice: !calls ? 'any' : calls.length === 0 ? 'none' : 'calls',
    calls: calls?.length ? calls : EMPTY_CASE.calls,
    never,
    answer: answer.join('\n'),
    runs: runs?.toString() ?? '',
    percent: threshold === undefined ? '' : String(tidy(threshold * 100)),
  };
}

/** A case that the fields cannot hold, with a comment or a line break in an answer, is edited as JSON. */
export function draftForEditing(saved: EvalCase): CaseDraft {
  const needsJson = findSyntaxProblem(saved.source) || saved.answer.some((text) => /[\r\n]/.test(text));
  return { ...draftOfCase(saved), was: saved.source, source: needsJson ? withoutIndent(saved.source) : undefined };
}

export const nameFromPrompt = (prompt: string): string => startOf(prompt.trim().replace(/\s+/g, ' '), 40).trim();

export function sourceOfFields({ name, prompt, choice, calls, never, answer, runs, percent }: CaseDraft): string {
  return composeCase({
    name: name.trim() || nameFromPrompt(prompt),
    prompt,
    calls: { calls, none: [], any: undefined }[choice],
    never: choice === 'none' ? [] : never,
    answer: answer.split('\n').filter((line) => line.trim()),
    runs: runs ? Number(runs) : undefined,
    threshold: percent ? tidy(Number(percent) / 100) : undefined,
  });
}
