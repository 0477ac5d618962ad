import { errorText } from '@mcp-inspect/i18n';
import { joinSentences, t } from '@mcp-inspect/i18n/translate';
import { describeSyntaxProblem, findSyntaxProblem, typeOf } from '@mcp-inspect/json';
import { readUtf8 } from '@mcp-inspect/json/node';
import { callerPath } from '../caller.ts';
import { CommandError } from '../exit.ts';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function readTextFile(path: string): string {
  try {
    return readUtf8(callerPath(path));
  } catch (error) {
    throw new CommandError(t('Cannot read {path}: {reason}', { path, reason: errorText(error) }));
  }
}

/** Returns the value itself, or the file's content if the value is `@FILE`. */
export const inlineOrFile = (value: string): string => (value.startsWith('@') ? readTextFile(value.slice(1)) : value);

/** Returns the trimmed text, or throws if it is not JSON. `what` names the input in the error message. */
export function requireJson(what: string, text: string): string {
  try {
    JSON.parse(text);
    return text.trim();
  } catch {
    const problem = findSyntaxProblem(text);
    const hint = /^\s*\{\s*[^\s"}]/.test(text)
      ? t('Keys need double quotes. If your shell drops them, use a file: @FILE.')
      : '';
    const message = problem
      ? t('{name} is not JSON: {problem}.', { name: what, problem: describeSyntaxProblem(problem) })
      : t('{name} is not JSON.', { name: what });
    throw new CommandError(joinSentences(message, hint));
  }
}

export function requireJsonObject(what: string, value: string): string {
  const name = value.startsWith('@') ? value.slice(1) : what;
  const text = requireJson(name, inlineOrFile(value));
  if (typeOf(text) !== 'object')
    throw new CommandError(
      t('{name} must be a JSON object, and is JSON of type {type}.', { name, type: typeOf(text) }),
    );
  return text;
}

/** Splits at the first separator only, so `A=b=c` gives `b=c`. */
export function splitPair(text: string, separator: string, expected: string, advice?: string): [string, string] {
  const at = text.indexOf(separator);
  if (at < 1) {
    // Show only the start, because the rest may be a secret.
    const start = text.split(/[\s=]/)[0] ?? '';
    const problem =
      at === 0
        ? t('Expected {expected}, but one has no name: {start}', { expected, start })
        : t('Expected {expected}, but one has no "{separator}": {start}', { expected, separator, start });
    throw new CommandError(advice ? `${problem}\n${advice}` : problem);
  }
  return [text.slice(0, at), text.slice(at + separator.length)];
}

export function readCount(flag: string, given: string | undefined, limit: number): number | undefined {
  if (given === undefined) return undefined;
  if (/^[1-9]\d*$/.test(given) && Number(given) <= limit) return Number(given);
  throw new CommandError(t('{flag} needs a whole number from 1 to {limit}.', { flag, limit }));
}
