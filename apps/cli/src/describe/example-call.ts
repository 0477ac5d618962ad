import { compact, membersOf, objectText, stringAt, unicodeEscape } from '@mcp-inspect/json';
import { valueFromText } from '@mcp-inspect/schema/arguments-from-text';
import type { Command } from 'commander';

/** A terminal acts on these when they are pasted, even inside quotes. In JSON they can be escaped. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
const OWN_OPTIONS = ['json', 'pretty', 'quiet', 'full', 'trace', 'answer'];

const isSafe = (text: string) => text.search(UNSAFE) < 0;
const safeJson = (json: string) => compact(json).replace(UNSAFE, unicodeEscape);

/** `key=text` if that sends the same JSON, and else `key:=json`. */
function pairOf(schema: string, key: string, json: string): string {
  const text = stringAt(json, []) ?? json;
  const isSame = isSafe(text) && valueFromText(schema, key, text) === json;
  return isSame && !/^[[{]/.test(json) ? `${key}=${text}` : `${key}:=${safeJson(json)}`;
}

/** The words of the command that calls a tool with exactly these arguments. */
export function callWords(tool: string, schema: string, args: string): string[] {
  if (!isSafe(tool) || /^(-|$)/.test(tool))
    return ['send', 'tools/call', safeJson(objectText({ name: JSON.stringify(tool), arguments: args }))];
  const members = membersOf(args);
  if (!members.every(([key]) => /^[\p{L}\p{N}_$][\p{L}\p{N}_$.-]*$/u.test(key)))
    return ['call', tool, '--args', safeJson(args)];
  return ['call', tool, ...members.map(([key, json]) => pairOf(schema, key, json))];
}

/** The words of this command line that say which server, and how to reach it. */
export function serverWords(command: Command, target: string[]): string[] {
  const flags = command.options.flatMap((option) => {
    const [name, flag = ''] = [option.attributeName(), option.long];
    if (command.getOptionValueSource(name) !== 'cli' || OWN_OPTIONS.includes(name)) return [];
    const values: unknown[] = [command.getOptionValue(name)].flat();
    return values.flatMap((value) => (typeof value === 'boolean' ? [flag] : [flag, String(value)]));
  });
  return target.length > 0 ? [...flags, '--', ...target] : flags;
}
