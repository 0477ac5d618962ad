/** The official Inspector's flags that mcp-inspect does not support. */
export const UNSUPPORTED_FLAGS =
  /^--(catalog|rename|cursor|app-info|advertise-apps|verify|require-digests|load(-.+)?|skill-catalog-.+|output(-format)?|client-config|callback-url|(use|list)-stored-auth|stored-auth-only|relogin|no-revoke|wait-for-auth|print-handoff|completion|dev|tui)$/;

const PAGE_FLAGS = /^--(web|server-url|protocol-era|connect-timeout)$/;
const VARIABLES = ['CLIENT_PORT', 'MCP_AUTO_OPEN_ENABLED', 'MCP_INSPECTOR_API_TOKEN', 'MCP_PROXY_AUTH_TOKEN'];

export const flagOf = (word: string): string => word.split('=')[0] as string;

/** Whether to load `convertOfficialWebArgs`. A matching flag may still belong to the server's command. */
export const mayUseOfficialOptions = (argv: string[]): boolean =>
  VARIABLES.some((name) => process.env[name]) ||
  argv.map(flagOf).some((flag) => PAGE_FLAGS.test(flag) || UNSUPPORTED_FLAGS.test(flag));
