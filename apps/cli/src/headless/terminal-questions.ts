import { createInterface } from 'node:readline/promises';
import { joinPhrases, t } from '@mcp-inspect/i18n/translate';
import { abridge, indent, itemsOf, membersOf, objectText, sliceAt, stringAt } from '@mcp-inspect/json';
import type { Question } from '@mcp-inspect/protocol';
import { valueFromText } from '@mcp-inspect/schema/arguments-from-text';
import { caller, perCaller } from '../caller.ts';
import { flushOutput, oneLine, printable, printStderr } from '../output/terminal.ts';

export type Prompt = (label: string) => Promise<string>;

const MAX_SAMPLING_PREVIEW_LENGTH = 4000;

/** Python's `json.dumps` escapes Chinese, but the user must read a choice in order to type it. */
function unescaped(value: string | undefined): string | undefined {
  const text = stringAt(value, []);
  return text === undefined ? value : JSON.stringify(text);
}

function describeValues(field: string): string {
  const oneOfValues = itemsOf(sliceAt(field, ['oneOf'])).map((choice) => sliceAt(choice, ['const']));
  const choices = [...itemsOf(sliceAt(field, ['enum'])), ...oneOfValues].map(unescaped).join(' | ');
  const fallback = unescaped(sliceAt(field, ['default']));
  return joinPhrases([choices || stringAt(field, ['type']), fallback && t('default {fallback}', { fallback })]);
}

export function fieldsOf(schema: string | undefined) {
  const required = itemsOf(sliceAt(schema, ['required'])).map((name) => stringAt(name, []));
  return membersOf(sliceAt(schema, ['properties'])).map(([name, field]) => ({
    name,
    label: `${name}${required.includes(name) ? '*' : ''} (${describeValues(field)})`,
    about: stringAt(field, ['description']) ?? stringAt(field, ['title']),
    valueIfEmpty: sliceAt(field, ['default']) ?? (required.includes(name) ? '""' : undefined),
  }));
}

async function fillForm(schema: string, prompt: Prompt): Promise<string> {
  const content: [string, string | undefined][] = [];
  for (const { name, label, about, valueIfEmpty } of fieldsOf(schema)) {
    if (about) printStderr(about, 'dim');
    const typed = await prompt(label);
    content.push([name, typed ? valueFromText(schema, name, typed) : valueIfEmpty]);
  }
  return objectText({ action: '"accept"', content: objectText(content) });
}

export function describeQuestion({ method, params }: Question): string {
  if (method !== 'elicitation/create')
    return `${t('The server asks a model for a reply:')}\n${indent(abridge(params, MAX_SAMPLING_PREVIEW_LENGTH).text)}`;
  const url = stringAt(params, ['url']);
  const asked = t('The server asks: {message}', { message: stringAt(params, ['message']) ?? '' });
  return url ? `${asked}\n${t('It wants you to visit {url}', { url })}` : asked;
}

async function promptForAnswer(question: Question, prompt: Prompt): Promise<string> {
  const { method, params } = question;
  const isSampling = method !== 'elicitation/create';
  printStderr(describeQuestion(question), isSampling ? undefined : 'bold');
  if (isSampling) return (await prompt(t('Reply as the model (empty declines)'))) || 'decline';
  const url = stringAt(params, ['url']);
  const choice = (await prompt(t('[a]ccept, [d]ecline or [c]ancel'))).trim().toLowerCase();
  if (!choice.startsWith('a')) return choice.startsWith('c') ? 'cancel' : 'decline';
  return url ? 'accept' : fillForm(sliceAt(params, ['requestedSchema']) ?? '{}', prompt);
}

const queue = perCaller(() => ({ last: Promise.resolve<unknown>(undefined) }));

/** Runs one dialogue at a time. `cancelled` is the result if the input ends or the signal aborts. */
export function onTerminal<Result>(
  dialogue: (prompt: Prompt) => Promise<Result>,
  cancelled: Result,
  signal: AbortSignal,
): Promise<Result> {
  const answer = queue().last.then(async () => {
    const terminal = createInterface({
      input: caller().stdin,
      output: caller().stderr,
      terminal: caller() === process && undefined,
    });
    const closed = new Promise<Result>((resolve) => terminal.once('close', () => resolve(cancelled)));
    // Emit the event directly. On Windows, process.kill would end this process with no clean-up.
    terminal.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'));
    const prompt: Prompt = (label) => {
      flushOutput();
      return terminal.question(`${printable(oneLine(label))}: `, { signal });
    };
    return Promise.race([dialogue(prompt).catch(() => cancelled), closed]).finally(() => terminal.close());
  });
  queue().last = answer;
  return answer;
}

/** Returns the answer in the format of `--answer`. */
export const askOnTerminal = (question: Question, signal: AbortSignal): Promise<string> =>
  onTerminal((prompt) => promptForAnswer(question, prompt), 'cancel', signal);
