import { t } from '@mcp-inspect/i18n/translate';
import {
  compact,
  isObject,
  membersOf,
  objectText,
  parsePlain,
  sliceAt,
  stringAt,
  withDefaults,
} from '@mcp-inspect/json';
import type { Answer, Question } from '@mcp-inspect/protocol';
import { printStderr } from '../output/terminal.ts';
import { askOnTerminal } from './terminal-questions.ts';

const ACTIONS = ['accept', 'decline', 'cancel'];

/** The specification asks clients to fill in a form's defaults. */
function acceptForm(content: string, params: string): Answer {
  const fields = membersOf(sliceAt(params, ['requestedSchema', 'properties']));
  const defaults = Object.fromEntries(fields.map(([name, field]) => [name, sliceAt(field, ['default'])]));
  return { result: objectText({ action: '"accept"', content: compact(withDefaults(content, defaults)) }) };
}

function toElicitationAnswer(given: string, { params }: Question): Answer {
  const value = parsePlain(given);
  if (isObject(value) && ACTIONS.includes(String(value.action))) return { result: compact(given) };
  if (isObject(value)) return acceptForm(given, params);
  if (!ACTIONS.includes(given)) {
    printStderr(
      t('Declined, because the answer is not a JSON object or one of: {actions}.', { actions: ACTIONS.join(', ') }),
      'yellow',
    );
    return { result: '{"action":"decline"}' };
  }
  const acceptsForm = given === 'accept' && stringAt(params, ['mode']) !== 'url';
  return acceptsForm ? acceptForm('{}', params) : { result: JSON.stringify({ action: given }) };
}

function toSamplingAnswer(given: string): Answer {
  if (given === 'decline' || given === 'cancel')
    return { error: '{"code":-1,"message":"User rejected sampling request"}' };
  const value = parsePlain(given);
  if (isObject(value) && 'role' in value) return { result: compact(given) };
  const message = {
    role: 'assistant',
    content: { type: 'text', text: given },
    model: 'mcp-inspect',
    stopReason: 'endTurn',
  };
  return { result: JSON.stringify(message) };
}

/** Takes the next prepared answer, else asks on the terminal, else declines and says so. */
export async function answerQuestion(question: Question, prepared: string[], signal: AbortSignal): Promise<Answer> {
  let given = prepared.shift()?.trim();
  if (given === undefined && process.stdin.isTTY && process.stderr.isTTY) given = await askOnTerminal(question, signal);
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
  given ??= 'decline';
  return question.method === 'elicitation/create' ? toElicitationAnswer(given, question) : toSamplingAnswer(given);
}
