// What `mcp-inspect --help` says besides the options.
import { t } from '@mcp-inspect/i18n/translate';
import type { Command, Help } from 'commander';
import { COMMANDS, type CommandGroup } from './command-table.ts';

const examples = () => `${t('Examples:')}
  mcp-inspect node server.js
  mcp-inspect -e API_KEY=abc python server.py --verbose
  mcp-inspect -H "Authorization: Bearer abc" http://localhost:8000/mcp
  mcp-inspect call create_task title="Write docs" -- node server.js`;

const exitCodes = () => `
${t('Exit codes:')}
  0 ${t('success')}
  1 ${t('wrong usage or input file')}
  3 ${t('authorization needed')}
  4 ${t('no connection, connection lost, or timeout')}
  5 ${t('the server answered with an error, or with no result')}
  6 ${t('a check or a test found a fault')}
  7 ${t('a call in a session waits for an answer')}`;

/** The first five are also the page's groups of tabs. */
const groupTitles = (): Record<CommandGroup, string> => ({
  server: t('Use a server:'),
  diagnosis: t('See what is wrong:'),
  model: t('With a model:'),
  debug: t('Debug:'),
  test: t('Test:'),
  session: t('Keep a server running:'),
  stored: t('Traces and tokens:'),
});

function commandGroups(help: Help): string[] {
  const commands = Object.entries(COMMANDS);
  const width = Math.max(...commands.map(([name]) => name.length));
  return Object.entries(groupTitles()).map(([id, title]) => {
    const members = commands.filter(([, { group }]) => group === id);
    return [title, ...members.map(([name, { summary }]) => help.formatItem(name, width, summary(), help))].join('\n');
  });
}

/** Stands in for the description, which is the only text that Commander puts between the usage and the options. */
function overview(this: Help): string {
  return [
    t('Opens a web inspector on an MCP server. With no server, it opens the connect screen.'),
    examples(),
    ...commandGroups(this),
    t('Each command has help of its own: mcp-inspect COMMAND --help'),
  ].join('\n\n');
}

export const addMainHelp = (command: Command): Command =>
  command
    .usage('[options] [--] [COMMAND ARG... | URL]')
    .configureHelp({ ...command.configureHelp(), commandDescription: overview })
    .addHelpText('after', exitCodes);
