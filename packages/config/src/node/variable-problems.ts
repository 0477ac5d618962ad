// Variables that will not get the value that the user intended. The messages never include a secret.
import { msg } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';
import { ANY_HOST, type Host, type Part, variableSyntaxesFor } from '../hosts.ts';
import { isShell } from '../launch-problems.ts';
import { describePlaceholder, examplesIn, placeholderLabel, placeholdersIn } from '../placeholders.ts';
import { type ConfigProblem, variableWarning } from '../problem.ts';
import { expand } from '../variables.ts';
import type { LoadedConfig } from './load.ts';
import type { Need } from './resolve.ts';

/**
 * Matches only at the start of a value and only typical variable names, because a password may contain `$` or `%` too.
 */
const SHELL_REFERENCE =
  /(?<=^|[=:; ])(\$(HOME|USER|PWD|PATH|[A-Z]+(_[A-Z]+)+)(?=$|[/:])|\$\(pwd\)|%(\w*APPDATA|USER\w+|PATH|TEMP|[A-Z]+(_[A-Z]+)+)%)/g;

/** References in another host's syntax, or a shell's. This host passes them to the server unexpanded. */
function foreignReferences(target: Target, host: Host): string[] {
  const parts: [Part, string[]][] =
    'url' in target
      ? [['url', [target.url, ...target.headers.flat()]]]
      : [
          ['command', [target.command, ...target.args]],
          ['env', Object.values(target.env)],
        ];
  const found = new Set<string>();
  for (const [part, texts] of parts) {
    for (const text of texts) {
      // The file may be meant for Windows, wherever it is checked.
      const rest = expand(text, variableSyntaxesFor(host, part, 'win32'), () => '_');
      expand(rest, ANY_HOST.variables, (reference) => {
        found.add(reference.text.replace(/:-.*/, '}'));
        return '';
      });
      const hasShell = part === 'command' && 'command' in target && isShell(target.command);
      if (!hasShell) for (const reference of rest.match(SHELL_REFERENCE) ?? []) found.add(reference);
    }
  }
  // A shell script, or a bridge such as mcp-remote, expands its own variables.
  const isInArgs = (text: string) => 'env' in target && target.args.some((arg) => arg.includes(text));
  const isExpandedByCommand = (text: string) =>
    'env' in target && isInArgs(text) && (target.args.includes('-c') || text.slice(2, -1) in target.env);
  return [...found].filter((text) => !isExpandedByCommand(text));
}

function foreignProblem(reference: string, host: Host): ConfigProblem {
  const [own] = variableSyntaxesFor(host, 'env', '').filter((syntax) => syntax.includes('V'));
  return variableWarning(
    host === ANY_HOST
      ? msg('config.rarely-expanded', 'Most hosts do not expand {reference}, so the server gets that text unchanged.', {
          reference,
        })
      : msg(
          'config.unexpanded-variable',
          '{host} is not known to expand {reference}, so the server gets that text unchanged.',
          {
            host: host.name,
            reference,
          },
        ),
    own && host !== ANY_HOST
      ? msg('config.fix-variable-syntax', 'Write a variable as {syntax}, or give the value.', {
          syntax: own.replace('V', 'NAME'),
        })
      : msg('config.fix-no-variables', 'Give the value itself.'),
  );
}

/** `target` is the entry as it is written. */
export function* variableProblems(
  { host, inputs }: LoadedConfig,
  target: Target,
  needs: Need[],
): Generator<ConfigProblem> {
  // Claude Code sets a plugin's variables itself.
  for (const { kind, name } of needs.filter((need) => !need.name.startsWith('CLAUDE_PLUGIN_'))) {
    if (kind === 'variable')
      yield variableWarning(
        msg('config.unset-variable', 'The variable {name} is not set.', { name }),
        msg('config.fix-unset-variable', 'Set it in the environment that starts the host.'),
      );
    else if (!inputs.some(({ id }) => id === name))
      yield variableWarning(
        msg('config.unknown-input', 'No input has the id {name}.', { name }),
        msg('config.fix-unknown-input', 'Add it under "inputs".'),
      );
  }
  const replace = msg('config.fix-placeholder', 'Replace it with the real value.');
  for (const part of placeholdersIn(target)) yield variableWarning(describePlaceholder(part), replace);
  for (const part of examplesIn(target))
    yield variableWarning(
      msg('config.example-value', 'This looks like example text from a README: {part}.', {
        part: placeholderLabel(part),
      }),
      replace,
    );
  for (const name of 'env' in target ? Object.keys(target.env).filter((each) => each !== each.trim()) : [])
    yield variableWarning(
      msg('config.variable-with-space', 'The name of the variable "{name}" begins or ends with a space.', { name }),
      msg('config.fix-variable-with-space', 'Remove the space.'),
    );
  for (const reference of foreignReferences(target, host)) yield foreignProblem(reference, host);
}
