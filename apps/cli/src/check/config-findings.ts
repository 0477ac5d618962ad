import type { Finding } from '@mcp-inspect/checks/finding';
import type { Rule } from '@mcp-inspect/checks/rule';
import { configRules } from '@mcp-inspect/checks/rules/config';
import { describeConfigError, loadConfig, pickServer } from '@mcp-inspect/config/node/load';
import { placeOf } from '@mcp-inspect/config/node/places';
import { fileProblems, serverProblems } from '@mcp-inspect/config/node/problems';
import type { Values } from '@mcp-inspect/config/node/resolve';
import { type ConfigProblem, syntaxError } from '@mcp-inspect/config/problem';
import { ConfigSyntaxError } from '@mcp-inspect/config/syntax';
import { verbatim } from '@mcp-inspect/i18n/translatable';
import { countOf } from '@mcp-inspect/i18n/units';
import { reading } from '../options/configured.ts';
import { readValues, type TargetOptions } from '../options/target.ts';

function located(file: string, problem: ConfigProblem): ConfigProblem {
  const { line, column, server, message } = problem;
  const place = [
    file,
    line && `line ${line}`,
    column && `column ${column}`,
    server && `server ${JSON.stringify(server)}`,
  ];
  return { ...problem, message: `${place.filter(Boolean).join(', ')}: ${message}` };
}

function examineFile(file: string, name: string | undefined, values: Values) {
  try {
    const config = loadConfig(placeOf(file));
    const servers = name === undefined ? config.servers : [pickServer(config, name)];
    const problems = [...fileProblems(config), ...servers.flatMap((server) => serverProblems(config, server, values))];
    if (servers.length === 0)
      problems.push(syntaxError('It holds no MCP server.', `List them under "${config.host.root}".`));
    return { count: servers.length, problems: problems.map((problem) => located(file, problem)) };
  } catch (error) {
    if (!(error instanceof ConfigSyntaxError)) throw error;
    const fix = 'Correct the syntax there. Until then no server in this file can start.';
    return { count: 0, problems: [syntaxError(describeConfigError(error, file), fix)] };
  }
}

/** What is wrong with the file and its entries, or only with the entry that `--server` names. */
export async function checkConfig(file: string, options: TargetOptions & { mute?: string[] }) {
  const values = await readValues(options);
  const { count, problems } = reading(file, () => examineFile(file, options.server, values));
  const findings = problems.map(
    ({ rule, severity, message, fix }, index): Finding => ({
      key: `${rule} ${index}`,
      rule,
      severity,
      message: verbatim(message),
      fix: verbatim(fix),
      source: (configRules.find(({ id }) => id === rule) as Rule).source,
      evidence: [],
      count: 1,
      muted: options.mute?.includes(rule) || undefined,
    }),
  );
  return { findings, scope: `Checked ${file}, with ${countOf(count, 'server')}. Nothing was started.` };
}
