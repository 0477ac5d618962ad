/** The ways in which a file can refer to a value that it does not hold. `variables.ts` has their patterns. */
export type VariableSyntax =
  '${V}' | '$V' | '%V%' | '${env:V}' | '{env:V}' | '${input:id}' | '${file:path}' | '${workspaceFolder}';

export type Leniency = 'comments' | 'trailingCommas' | 'byteOrderMark' | 'markdownFence';

export interface Host {
  name: string;
  /** The key under which its file lists servers. */
  root: string;
  /** Relative to the project. */
  projectFiles: string[];
  /** `~` is the home folder and `<app>` the system's folder for settings. The first is the usual one. */
  userFiles: string[];
  /** What it accepts beyond strict JSON. */
  allows: Leniency[];
  variables: VariableSyntax[];
  /** Started from an icon, and so without the terminal's folder and PATH. */
  isDesktop?: boolean;
  timeoutInSeconds?: boolean;
}

const JSONC: Leniency[] = ['comments', 'trailingCommas', 'byteOrderMark'];
const DEFAULTS = { root: 'mcpServers', projectFiles: [], allows: [], variables: [] };

const TABLE = {
  'claude-desktop': {
    ...DEFAULTS,
    name: 'Claude Desktop',
    userFiles: ['<app>/Claude/claude_desktop_config.json'],
    isDesktop: true,
  },
  'claude-code': {
    ...DEFAULTS,
    name: 'Claude Code',
    projectFiles: ['.mcp.json'],
    userFiles: ['~/.claude.json'],
    variables: ['${V}'],
  },
  cursor: {
    ...DEFAULTS,
    name: 'Cursor',
    projectFiles: ['.cursor/mcp.json'],
    userFiles: ['~/.cursor/mcp.json'],
    variables: ['${env:V}', '${workspaceFolder}'],
    isDesktop: true,
  },
  vscode: {
    name: 'VS Code',
    root: 'servers',
    projectFiles: ['.vscode/mcp.json'],
    userFiles: ['<app>/Code/User/mcp.json'],
    allows: JSONC,
    variables: ['${input:id}', '${env:V}', '${workspaceFolder}'],
    isDesktop: true,
  },
  cline: {
    ...DEFAULTS,
    name: 'Cline',
    userFiles: [
      '~/.cline/data/settings/cline_mcp_settings.json',
      '<app>/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
    ],
    isDesktop: true,
    timeoutInSeconds: true,
  },
  windsurf: {
    ...DEFAULTS,
    name: 'Windsurf',
    projectFiles: ['.devin/mcp_config.json'],
    userFiles: ['~/.codeium/windsurf/mcp_config.json', '~/.config/devin/mcp_config.json'],
    variables: ['${env:V}', '${file:path}'],
    isDesktop: true,
  },
  gemini: {
    ...DEFAULTS,
    name: 'Gemini CLI',
    projectFiles: ['.gemini/settings.json'],
    userFiles: ['~/.gemini/settings.json'],
    allows: ['comments'],
    variables: ['${V}', '$V', '%V%'],
  },
  codex: {
    ...DEFAULTS,
    name: 'Codex',
    root: 'mcp_servers',
    projectFiles: ['.codex/config.toml'],
    userFiles: ['~/.codex/config.toml'],
    allows: JSONC,
  },
  zed: {
    ...DEFAULTS,
    name: 'Zed',
    root: 'context_servers',
    projectFiles: ['.zed/settings.json'],
    userFiles: ['~/.config/zed/settings.json', '<app>/Zed/settings.json'],
    allows: JSONC,
    isDesktop: true,
  },
  opencode: {
    name: 'OpenCode',
    root: 'mcp',
    projectFiles: ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc'],
    userFiles: ['~/.config/opencode/opencode.json', '~/.config/opencode/opencode.jsonc'],
    allows: JSONC,
    variables: ['{env:V}'],
  },
} satisfies Record<string, Host>;

export type HostId = keyof typeof TABLE;
export const HOSTS: Record<HostId, Host> = TABLE;
export const HOST_IDS = Object.keys(HOSTS) as HostId[];

/** For a pasted entry, or a file of an unknown host. It expands every syntax that cannot be plain text. */
export const ANY_HOST: Host = {
  ...DEFAULTS,
  name: 'Config',
  userFiles: [],
  allows: JSONC,
  variables: ['${input:id}', '${env:V}', '${file:path}', '${workspaceFolder}', '${V}', '{env:V}'],
};
