// Commands that work in a terminal, but do not give a host a server on stdin and stdout.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { type CommandTarget, isUrl, maskCommand } from '@mcp-inspect/protocol';
import { type ConfigProblem, syntaxError, syntaxWarning } from './problem.ts';

export const programName = (command: string): string =>
  command
    .replace(/^.*[\\/]/s, '')
    .replace(/\.(exe|cmd)$/i, '')
    .toLowerCase();

/** Whether the program passes its arguments to a shell. */
export const isShell = (command: string): boolean =>
  /^((ba|z|da|fi)?sh|cmd|powershell|pwsh|wsl|ssh)$/.test(programName(command));

export const describeJoinedArguments = (word: string): [Translatable, Translatable] => [
  msg('config.joined-arguments', '{word} is one argument. The host does not split it at spaces.', {
    word: `"${maskCommand(word)}"`,
  }),
  msg('config.fix-joined-arguments', 'Make each word a separate item in "args".'),
];

export function launchProblem({ command, args }: CommandTarget): ConfigProblem | undefined {
  const program = programName(command);
  const line = [program, ...args].join(' ');
  if (command !== command.trim())
    return syntaxError(
      msg('config.command-with-space', '"command" begins or ends with a space, which becomes part of the name.'),
      msg('config.fix-variable-with-space', 'Remove the space.'),
    );
  if (isUrl(command))
    return syntaxError(
      msg('config.url-as-command', '"command" holds a URL, and a URL cannot be run.'),
      msg('config.fix-url-as-command', 'Put it in "url" instead.'),
    );
  const shellWord = [command, ...args].find((word, at) =>
    (at ? /^(&&|\|\||2?>>?|2>&1)$/ : /^(cd|source|export)$/).test(word),
  );
  if (shellWord && !isShell(command))
    return syntaxWarning(
      msg('config.shell-word', '{word} needs a shell, but the host starts the command without one.', {
        word: shellWord,
      }),
      msg('config.fix-shell-word', 'Start the server directly by its absolute path, or put these steps in a script.'),
    );
  if (args[0] === program && /^(npx|uvx?|node|python3?|docker)$/.test(program))
    return syntaxWarning(
      msg('config.repeated-program', '{program} is both the command and its first argument.', { program }),
      msg('config.fix-repeated-program', 'Remove it from "args".'),
    );
  if (/(^| )(fast)?mcp dev /.test(line) || / @modelcontextprotocol\/inspector(@\S+)?( |$)/.test(line))
    return syntaxWarning(
      msg('config.starts-inspector', 'This command starts an inspector for people, not a server for a host.'),
      msg('config.fix-starts-inspector', 'Start the server itself. For "mcp dev", write "mcp run".'),
    );
  if (/^npm( --prefix \S+)? (start|run)\b/.test(line) && !/ (-s|--silent|--loglevel\S*)( |$)/.test(line))
    return syntaxWarning(
      msg(
        'config.npm-banner',
        'npm prints the name of the script to stdout, where the host expects only MCP messages.',
      ),
      msg('config.fix-npm-banner', 'Add --silent as the first argument, or start the server with node.'),
    );
  // For a bridge such as mcp-remote, `--transport` describes the remote server, so it is not a mistake.
  const isBridge = args.some((arg) => arg.includes('://')) || /proxy|remote|gateway|bridge/.test(line);
  const transport = /--transport[ =](sse|http|streamable[-_]?http)( |$)/i.exec(line)?.[1];
  if (transport && !isBridge)
    return syntaxWarning(
      msg(
        'config.http-as-command',
        'With --transport {transport} the server probably listens on a port, but the host talks to a command through stdin and stdout.',
        { transport },
      ),
      msg(
        'config.fix-http-as-command',
        'Write --transport stdio. Or start the server yourself, and give the host its URL.',
      ),
    );
  return undefined;
}
