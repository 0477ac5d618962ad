import { fetchList } from '@mcp-inspect/client/listing';
import { objectText } from '@mcp-inspect/json/compose';
import { sliceAt } from '@mcp-inspect/json/slices';
import { valueFromText } from '@mcp-inspect/schema/arguments-from-text';
import type { DefineCommand } from '../command-table.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { requireJsonObject } from '../options/input.ts';
import { readPairs, withPairs } from '../options/pairs.ts';
import { printOutcome } from '../output/outcome.ts';
import { remark } from '../output/terminal.ts';

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command.option('--args <JSON|@FILE>', 'all arguments as one object; pairs are set on top of it'))
    .argument('<tool>', "the tool's name")
    .argument('[pairs...]', "key=text, typed by the tool's schema, or key:=json")
    .action(async (name: string, words: string[], options: HeadlessOptions & { args?: string }) => {
      const given = requireJsonObject('--args', options.args ?? '{}');
      const pairs = readPairs(words);
      await runHeadless(target, options, async (session) => {
        // The definition gives the arguments their types, and says if the call needs headers or a task.
        await fetchList(session, 'tools');
        const tool = session.conversation.catalog.find('tools', name);
        if (!tool) remark(`The server lists no tool named ${name}. Calling it all the same.`, 'yellow');
        const schema = sliceAt(tool?.text, ['inputSchema']) ?? '{}';
        const args = withPairs(given, pairs, (key, text) => valueFromText(schema, key, text));
        const call = session.call('tools/call', objectText({ name: JSON.stringify(name), arguments: args }));
        return printOutcome('tools/call', await call.done, options.json);
      });
    });
