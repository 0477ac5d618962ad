import { msg } from '@mcp-inspect/i18n';
import type { Mistake } from '../file-mistakes.ts';
import type { CaseContent } from './case.ts';

/** Checks the rules for cases that a schema cannot express. */
export function findCaseMistake(cases: CaseContent[]): Mistake | undefined {
  const names = new Set<string>();
  for (const [at, { name, prompt, calls, never, answer }] of cases.entries()) {
    if (names.has(name))
      return {
        path: ['evals', at, 'name'],
        message: msg('calls-file.repeated-case-name', 'An earlier case has this name.'),
      };
    names.add(name);
    if (!prompt.trim())
      return {
        path: ['evals', at, 'prompt'],
        message: msg('calls-file.blank-prompt', 'The prompt is blank. Write what a user would say.'),
      };
    if (!calls && never.length === 0 && answer.length === 0)
      return {
        path: ['evals', at, 'expect'],
        message: msg(
          'calls-file.nothing-expected',
          'This case expects nothing, so it could never fail. Add "calls", "never" or "answer".',
        ),
      };
    const expected = new Set(calls?.map(({ tool }) => tool));
    const clash = never.findIndex((tool) => expected.has(tool));
    if (clash >= 0)
      return {
        path: ['evals', at, 'expect', 'never', clash],
        message: msg('calls-file.expected-and-forbidden', 'This tool is also in "calls". Keep it in one list.'),
      };
  }
  return undefined;
}
