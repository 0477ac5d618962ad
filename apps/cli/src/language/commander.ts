// Commander writes its own words in English, and measures text by its length.
import { joinSentences, t } from '@mcp-inspect/i18n/translate';
import { type Argument, type Command, Help, type Option } from 'commander';
import { widthOf, wrap } from '../output/width.ts';

const titles = (): Record<string, string> => ({
  'Usage:': t('Usage:'),
  'Arguments:': t('Arguments:'),
  'Options:': t('Options:'),
  'Commands:': t('Commands:'),
});

/** Commander has no codes with parameters, so its errors are matched by their text. A test provokes each one. */
const ERRORS: [RegExp, (...values: string[]) => string][] = [
  [/^error: unknown option '(.*)'/, (option) => t('error: unknown option "{option}"', { option })],
  [/^error: unknown command '(.*)'/, (name) => t('error: unknown command "{name}"', { name })],
  [/^error: missing required argument '(.*)'/, (name) => t('error: the argument "{name}" is missing', { name })],
  [/^error: option '(.*)' argument missing/, (option) => t('error: the option "{option}" needs a value', { option })],
  [/^error: required option '(.*)' not specified/, (option) => t('error: the option "{option}" is needed', { option })],
  [
    /^error: option '(.*?)' argument '(.*)' is invalid\. (.*)/s,
    (option, value, reason) =>
      joinSentences(t('error: "{value}" is not valid for the option "{option}".', { option, value }), reason),
  ],
  [
    /^error: command-argument value '(.*)' is invalid for argument '(.*?)'\. (.*)/s,
    (value, name, reason) =>
      joinSentences(t('error: "{value}" is not valid for the argument "{name}".', { name, value }), reason),
  ],
  [
    /^error: option '(.*)' cannot be used with option '(.*)'/,
    (option, other) => t('error: the option "{option}" cannot be used with "{other}"', { option, other }),
  ],
  [
    /^error: too many arguments.*Expected (\d+) arguments? but got (\d+)\./,
    (most, given) => t('error: too many arguments. The most is {most}, and there are {given}.', { most, given }),
  ],
  [/Allowed choices are (.*)\.$/m, (choices) => t('The choices are: {choices}.', { choices })],
  [/^\(Did you mean (?:one of )?(.*)\?\)$/m, (names) => t('(Did you mean {names}?)', { names })],
];

const translateError = (english: string) =>
  ERRORS.reduce((text, [pattern, say]) => text.replace(pattern, (_, ...values) => say(...values)), english);

function describe({ description, argChoices, defaultValue, defaultValueDescription }: Option | Argument): string {
  const value = defaultValueDescription ?? JSON.stringify(defaultValue);
  return joinSentences(
    description,
    argChoices && t('(choices: {choices})', { choices: argChoices.join(', ') }),
    value !== undefined && t('(default: {value})', { value }),
  );
}

export function translateCommander(command: Command): void {
  command
    .configureHelp({
      displayWidth: widthOf,
      boxWrap: wrap,
      styleTitle: (title) => titles()[title] ?? title,
      formatHelp(this: Help, each, helper) {
        // Commander puts a space after "Usage:", which a full-width colon already has.
        return Help.prototype.formatHelp.call(this, each, helper).replace(/^(\S+：) /, '$1');
      },
      optionDescription: describe,
      argumentDescription: describe,
    })
    .configureOutput({ outputError: (text, write) => write(translateError(text)) });
}
