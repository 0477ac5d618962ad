import { MASK } from '@mcp-inspect/protocol/mask';
import type { Target } from '@mcp-inspect/protocol/target';

type Part = [label: string, text: string];

const argumentLabel = (before = '') => (/^--?[\w-]+$/.test(before) ? `the argument after ${before}` : 'an argument');

/** The parts of a target that hold the mask where their value should be. */
export function placeholdersIn(target: Target): string[] {
  const parts: Part[] =
    'url' in target
      ? [['the URL', target.url], ...target.headers.map(([name, value]): Part => [`the header ${name}`, value])]
      : [
          ['the command', target.command],
          ...target.args.map((arg, index): Part => [argumentLabel(target.args[index - 1]), arg]),
          ...Object.entries(target.env).map(([name, value]): Part => [`the variable ${name}`, value]),
        ];
  return [...new Set(parts.filter(([, text]) => text.includes(MASK)).map(([label]) => label))];
}
