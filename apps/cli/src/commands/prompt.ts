import { objectText } from '@mcp-inspect/json/compose';
import type { DefineCommand } from '../command-table.ts';
import { addHeadlessOptions, type HeadlessOptions, runRequest } from '../headless/headless.ts';
import { readPairs, withPairs } from '../options/pairs.ts';

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command)
    .argument('<name>', "the prompt's name")
    .argument('[pairs...]', 'its arguments, as key=text')
    .action(async (name: string, words: string[], options: HeadlessOptions) => {
      const args = withPairs('{}', readPairs(words), (_key, text) => JSON.stringify(text));
      await runRequest(target, options, 'prompts/get', objectText({ name: JSON.stringify(name), arguments: args }));
    });
