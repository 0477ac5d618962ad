import type { CommandTarget } from '@mcp-inspect/protocol';
import { desktopEnvironment } from './desktop.ts';

export type Environment = Record<string, string>;

/** No server inherits these: the tokens let a process control the page's proxy, and the key is only for a model. */
const OWN_SECRETS = ['MCP_INSPECT_TOKEN', 'MCP_INSPECTOR_API_TOKEN', 'MCP_PROXY_AUTH_TOKEN', 'MCP_INSPECT_MODEL_KEY'];

/** Windows ignores the case of variable names. For example, it usually spells PATH as `Path`. */
const comparable = (name: string, platform: string) => (platform === 'win32' ? name.toUpperCase() : name);

export function getEnvVariable(
  env: Environment,
  name: string,
  platform: string = process.platform,
): string | undefined {
  return Object.entries(env).findLast(([each]) => comparable(each, platform) === name)?.[1];
}

/**
 * The server's environment, without duplicate names. With both `Path` and `PATH`, Node would pass one to the server and
 * cross-spawn would search the other.
 */
export function serverEnvironment({ env, desktop }: CommandTarget, platform: string = process.platform): Environment {
  const inherited = Object.entries((desktop ? desktopEnvironment() : process.env) as Environment);
  const variables = [
    ...inherited.filter(([name]) => !OWN_SECRETS.includes(comparable(name, platform))),
    ...Object.entries(env),
  ];
  const byName = new Map(variables.map((variable) => [comparable(variable[0], platform), variable]));
  return Object.fromEntries(byName.values());
}
