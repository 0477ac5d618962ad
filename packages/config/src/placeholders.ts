import { msg, type Translatable } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';
import { MASK } from '@mcp-inspect/protocol';

/** A part of a target. `name` is that of the header or variable, or the flag before an argument. */
export interface TargetPart {
  kind: 'url' | 'header' | 'command' | 'argument' | 'flagValue' | 'variable';
  name: string;
}

type PartWithText = [kind: TargetPart['kind'], name: string, text: string];

const argumentPart = (text: string, before = ''): PartWithText =>
  /^--?[\w-]+$/.test(before) ? ['flagValue', before, text] : ['argument', '', text];

const EXAMPLE =
  /(^|[=:/ ])(<(?!\/)[\w -]+>($|[/@:&])|your[-_ ]([\w-]*[-_ ])?(key|token|secret|password|here)\b)|^(Bearer )?(你|您)的/i;

function partsWhere(target: Target, matches: (text: string) => boolean): TargetPart[] {
  const parts: PartWithText[] =
    'url' in target
      ? [['url', '', target.url], ...target.headers.map(([name, value]): PartWithText => ['header', name, value])]
      : [
          ['command', '', target.command],
          ...target.args.map((arg, index) => argumentPart(arg, target.args[index - 1])),
          ...Object.entries(target.env).map(([name, value]): PartWithText => ['variable', name, value]),
        ];
  const found = parts.filter(([, , text]) => matches(text));
  return [...new Map(found.map(([kind, name]) => [`${kind} ${name}`, { kind, name }])).values()];
}

/** The parts of a target that contain the mask text in place of a real value. */
export const placeholdersIn = (target: Target): TargetPart[] => partsWhere(target, (text) => text.includes(MASK));

/** The parts that hold text such as `<API_KEY>` or `your-token-here`. */
export const examplesIn = (target: Target): TargetPart[] => partsWhere(target, (text) => EXAMPLE.test(text));

/** An item for a list of what to fill in. */
export const placeholderLabel = ({ kind, name }: TargetPart): Translatable =>
  msg(
    'config.placeholder-label',
    '{kind, select, url {the URL} header {the header {name}} command {the command} flagValue {the argument after {name}} variable {the variable {name}} other {an argument}}',
    { kind, name },
  );

export const describePlaceholder = ({ kind, name }: TargetPart): Translatable =>
  msg(
    'config.placeholder',
    '{kind, select, url {The URL still contains {mask}.} header {The header {name} still contains {mask}.} command {The command still contains {mask}.} flagValue {The argument after {name} still contains {mask}.} variable {The variable {name} still contains {mask}.} other {An argument still contains {mask}.}}',
    { kind, name, mask: MASK },
  );
