import type { Rule } from '@mcp-inspect/checks';
import { configRules } from '@mcp-inspect/checks';
import type { Finding } from '@mcp-inspect/checks/browser';
import { type ConfigProblem, ConfigSyntaxError, syntaxError, syntaxHint } from '@mcp-inspect/config';
import type { Values } from '@mcp-inspect/config/node';
import {
  describeConfigError,
  fileProblems,
  loadConfig,
  locateConfig,
  pickServer,
  serverProblems,
} from '@mcp-inspect/config/node';
import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { withConfigErrors } from '../options/configured.ts';
import { readConfigValues, type TargetOptions } from '../options/target.ts';

function describeLocation(file: string, { line, column, server }: ConfigProblem): Translatable {
  const position = !line
    ? verbatim(file)
    : column
      ? msg('config.at-column', '{file}, line {line}, column {column}', { file, line, column })
      : msg('config.at-line', '{file}, line {line}', { file, line });
  return server
    ? msg('config.at-server', '{position}, server {server}', { position, server: JSON.stringify(server) })
    : position;
}

const located = (file: string, problem: ConfigProblem): ConfigProblem => ({
  ...problem,
  message: msg('config.located', '{location}: {message}', {
    location: describeLocation(file, problem),
    message: problem.message,
  }),
});

function examineFile(file: string, name: string | undefined, values: Values) {
  try {
    const config = loadConfig(locateConfig(file));
    const servers = name === undefined ? config.servers : [pickServer(config, name)];
    const problems = [...fileProblems(config), ...servers.flatMap((server) => serverProblems(config, server, values))];
    for (const { name: server, path } of servers.filter(({ isDisabled }) => isDisabled)) {
      const hint = syntaxHint(
        msg('config.disabled', 'This entry is disabled, so its host does not start it.'),
        msg('config.fix-disabled', 'Enable it if you want to use it.'),
      );
      problems.push({ ...hint, server, line: config.parsed.lineOf(path) });
    }
    if (servers.length === 0)
      problems.push(
        syntaxError(
          msg('config.empty', 'The file holds no MCP server.'),
          msg('config.fix-empty', 'List your servers under "{root}".', { root: config.host.root }),
        ),
      );
    return { count: servers.length, problems: problems.map((problem) => located(file, problem)) };
  } catch (error) {
    if (!(error instanceof ConfigSyntaxError)) throw error;
    const fix = msg('config.fix-syntax', 'Correct the syntax there. Until then no server in this file can start.');
    return { count: 0, problems: [syntaxError(describeConfigError(error, file), fix)] };
  }
}

/** What is wrong with the file and its entries, or only with the entry that `--server` names. */
export async function checkConfig(file: string, options: TargetOptions & { mute?: string[] }) {
  const values = await readConfigValues(options);
  const { count, problems } = withConfigErrors(file, () => examineFile(file, options.server, values));
  const findings = problems.map(
    ({ rule, severity, message, fix }, index): Finding => ({
      key: `${rule} ${index}`,
      rule,
      severity,
      message,
      fix,
      source: (configRules.find(({ id }) => id === rule) as Rule).source,
      evidence: [],
      count: 1,
      muted: options.mute?.includes(rule) || undefined,
    }),
  );
  return {
    findings,
    scope: t('Checked {file}, with {count, plural, one {# server} other {# servers}}. Nothing was started.', {
      file,
      count,
    }),
  };
}
