import { joinSentences, t, translate } from '@mcp-inspect/i18n/translate';
import { listCatalog, perform, type ServerSession } from '@mcp-inspect/inspector';
import { compact, formatPath, objectText, sliceAt } from '@mcp-inspect/json';
import { maskArgs, shellCommand } from '@mcp-inspect/protocol';
import { isDefinite } from '@mcp-inspect/schema';
import { exampleFor } from '@mcp-inspect/schema/example';
import { validateInTime } from '@mcp-inspect/schema/node';
import type { DefineCommand } from '../command-table.ts';
import { callWords, serverWords } from '../describe/example-call.ts';
import { formatTool } from '../describe/format-tool.ts';
import { CommandError, EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { MAX_CHARACTERS } from '../output/bounds.ts';
import { reportFailure } from '../output/outcome.ts';
import { print, printable, printJson, printStderr, styled } from '../output/terminal.ts';
import { suggestTools } from '../similar-names.ts';

function warnIfInvalid(schema: string, args: string): void {
  const violation = validateInTime(schema, args).find(isDefinite);
  if (!violation) return;
  const [place, reason] = [formatPath(['arguments', ...violation.path]), translate(violation.message)];
  printStderr(t('The example does not fit the schema, so change {place}: {reason}', { place, reason }), 'yellow');
}

function printTool(name: string, tool: string, server: string[], { json, full }: HeadlessOptions): void {
  const schema = sliceAt(tool, ['inputSchema']) ?? '{}';
  const args = exampleFor(schema);
  const masked = maskArgs(server);
  const command = shellCommand(['mcp-inspect', ...callWords(name, schema, args), ...masked], process.platform);
  if (json) {
    const example = objectText({ arguments: args, command: JSON.stringify(command) });
    printJson(objectText({ tool: compact(tool), example }));
  } else {
    const { text, isCut } = formatTool(tool, full);
    // Half a command is of no use.
    const fits = full || command.length <= MAX_CHARACTERS;
    print(fits ? `${text}\n\n${styled(t('Example'), 'bold')}\n  ${printable(command)}` : text);
    if (isCut || !fits) printStderr(t('This is shortened. Add --full for all of it.'), 'yellow');
  }
  if (masked.some((word, at) => word !== server[at]))
    printStderr(t('The example hides a secret. Put its value in place of [masked].'), 'yellow');
  warnIfInvalid(schema, args);
}

async function describe(session: ServerSession, name: string, server: string[], options: HeadlessOptions) {
  const [list] = await perform(listCatalog, session, { kinds: ['tools'] });
  const { catalog } = session.client.conversation;
  const tool = catalog.find('tools', name);
  if (tool) {
    printTool(name, tool.text, server, options);
    return EXIT.ok;
  }
  const exitCode = list && !list.isAbsent ? reportFailure(list.outcome, options) : EXIT.ok;
  if (exitCode !== EXIT.ok) return exitCode;
  const advice = suggestTools(name, catalog.entries('tools')) ?? t('"mcp-inspect list tools" names them all.');
  throw new CommandError(joinSentences(t('The server lists no tool named {name}.', { name }), advice));
}

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command)
    .argument('<tool>', t("the tool's name"))
    .action((name: string, options: HeadlessOptions) =>
      runHeadless(target, { ...options, checks: 'none' }, (session) =>
        describe(session, name, serverWords(command, target), options),
      ),
    );
