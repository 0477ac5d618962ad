// An answer as a person writes it, for `--answer` and in saved calls.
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
import type { Answer, Question } from './client-settings.ts';

type QuestionRequest = Pick<Question, 'method' | 'params'>;

export const ANSWER_ACTIONS = ['accept', 'decline', 'cancel'];
export const DECLINED: Answer = { result: '{"action":"decline"}' };

/** The specification asks clients to fill in a form's defaults. */
function acceptForm(content: string, params: string): Answer {
  const fields = membersOf(sliceAt(params, ['requestedSchema', 'properties']));
  const defaults = Object.fromEntries(fields.map(([name, field]) => [name, sliceAt(field, ['default'])]));
  return { result: objectText({ action: '"accept"', content: compact(withDefaults(content, defaults)) }) };
}

function toElicitationAnswer(given: string, params: string): Answer | undefined {
  const value = parsePlain(given);
  if (isObject(value) && ANSWER_ACTIONS.includes(String(value.action))) return { result: compact(given) };
  if (isObject(value)) return acceptForm(given, params);
  if (!ANSWER_ACTIONS.includes(given)) return undefined;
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

/** Undefined if an elicitation is given something that is neither a JSON object nor an action. */
export const readAnswer = (given: string, { method, params }: QuestionRequest): Answer | undefined =>
  method === 'elicitation/create' ? toElicitationAnswer(given, params) : toSamplingAnswer(given);

/** The shortest JSON that `readAnswer` reads as this result. A JSON string means the text inside its quotes. */
export function writeAnswer(result: string, question: QuestionRequest): string {
  const whole = compact(result);
  const shortForms = [['content', 'text'], ['content'], ['action']].flatMap((path) => sliceAt(whole, path) ?? []);
  const sorted = (json: string) => objectText(membersOf(json).sort());
  const meansTheSame = (short: string) => {
    const answer = readAnswer(stringAt(short, []) ?? short, question);
    return answer && 'result' in answer && sorted(answer.result) === sorted(whole);
  };
  return shortForms.find(meansTheSame) ?? whole;
}
