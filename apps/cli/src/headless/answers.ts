import { t } from '@mcp-inspect/i18n/translate';
import { stringAt } from '@mcp-inspect/json';
import { ANSWER_ACTIONS, type Answer, DECLINED, type Question, readAnswer } from '@mcp-inspect/protocol';
import { caller } from '../caller.ts';
import { printStderr } from '../output/terminal.ts';
import { askOnTerminal } from './terminal-questions.ts';

/** Uses the next `--answer` value. If none is left, asks on the terminal. With no terminal, declines and warns. */
export async function answerQuestion(question: Question, prepared: string[], signal: AbortSignal): Promise<Answer> {
  let given = prepared.shift()?.trim();
  if (given === undefined && caller().stdin.isTTY && caller().stderr.isTTY)
    given = await askOnTerminal(question, signal);
  if (given === undefined) {
    const asked = stringAt(question.params, ['message']);
    printStderr(
      asked
        ? t(
            "Declined the server's {method} ({asked}): there is no terminal to ask on. Prepare an answer with --answer.",
            { asked, method: question.method },
          )
        : t("Declined the server's {method}: there is no terminal to ask on. Prepare an answer with --answer.", {
            method: question.method,
          }),
      'yellow',
    );
  }
  const answer = readAnswer(given ?? 'decline', question);
  if (answer) return answer;
  const actions = ANSWER_ACTIONS.join(', ');
  printStderr(t('Declined, because the answer is not a JSON object or one of: {actions}.', { actions }), 'yellow');
  return DECLINED;
}
