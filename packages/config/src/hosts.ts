/** The syntaxes for referring to a variable, an input, a file or a folder. `variables.ts` has their patterns. */
export type VariableSyntax =
  | '${V}'
  | '$V'
  | '%V%'
  | '${env:V}'
  | '{env:V}'
  | '${{ secrets.V }}'
  | '${input:id}'
  | '${file:path}'
  | '{file:path}'
  | '${workspaceFolder}';

export type Format = 'json' | 'toml' | 'yaml';

/** The parts of an entry that hosts name differently. */
export type Part = 'command' | 'env' | 'url' | 'headers';

export type Leniency = 'comments' | 'trailingCommas' | 'byteOrderMark' | 'markdownFence';

export interface Host {
  name: string;
  /** The key under which its file lists servers. */
  root: string;
  /** Relative to the project. A `*` stands for any file name. */
  projectFiles: string[];
  /** `~` is the home folder and `<app>` the system's folder for settings. The first is the usual one. */
  userFiles: string[];
  /** What the host accepts beyond strict JSON. */
  allows: Leniency[];
  variables: VariableSyntax[];
  /** The host is a desktop app, so it lacks the terminal's working folder and PATH. */
  isDesktop?: boolean;
  /** Passes on the environment of the user's shell, adds an entry's PATH to the shell's PATH, and expands `~`. */
  usesShellEnvironment?: boolean;
  /** JSON when absent. */
  format?: Format;
  /** The host's field names for the parts of an entry, where they differ from `Part`. The first name is preferred. */
  fields?: Partial<Record<Part, string[]>>;
  /** The host's "type" values for a command, Streamable HTTP and HTTP+SSE. */
  types?: { stdio: string; http: string; sse?: string };
  /**
   * Other "type" values that the host accepts besides `types`. It refuses the rest. Absent if it is not known to refuse
   * any.
   */
  otherTypes?: string[];
  /** Which entries must have a "type": those with a URL, or all of them. */
  needsType?: 'url' | 'all';
  /** It refuses a number or a boolean as an argument, a variable or a header. */
  needsStrings?: boolean;
  /** True if the host uses an entry's "cwd", false if it ignores it, and absent if that is not known. */
  usesCwd?: boolean;
  timeoutInSeconds?: boolean;
  /** Its "timeout" limits the start too, and not only tool calls. */
  timeoutCoversStart?: boolean;
}

const JSONC: Leniency[] = ['comments', 'trailingCommas', 'byteOrderMark'];
const DEFAULTS = { root: 'mcpServers', projectFiles: [], allows: [], variables: [] };
const USUAL_TYPES = { stdio: 'stdio', http: 'http', sse: 'sse' };
const GEMINI_STYLE = {
  ...DEFAULTS,
  allows: ['comments'],
  variables: ['${V}', '$V', '%V%'],
  fields: { url: ['url', 'httpUrl'] },
  usesCwd: true,
  timeoutCoversStart: true,
} satisfies Partial<Host>;

const HOST_TABLE = {
  'claude-desktop': {
    ...DEFAULTS,
    name: 'Claude Desktop',
    userFiles: ['<app>/Claude/claude_desktop_config.json'],
    isDesktop: true,
    needsStrings: true,
    usesCwd: false,
  },
  'claude-code': {
    ...DEFAULTS,
    name: 'Claude Code',
    projectFiles: ['.mcp.json'],
    userFiles: ['~/.claude.json'],
    variables: ['${V}'],
    types: USUAL_TYPES,
    otherTypes: ['streamable-http', 'ws', 'sdk'],
    needsType: 'url',
    needsStrings: true,
    usesCwd: false,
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
    usesShellEnvironment: true,
    types: USUAL_TYPES,
    usesCwd: true,
  },
  cline: {
    ...DEFAULTS,
    name: 'Cline',
    userFiles: [
      '~/.cline/data/settings/cline_mcp_settings.json',
      '<app>/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
    ],
    variables: ['${env:V}'],
    isDesktop: true,
    types: { ...USUAL_TYPES, http: 'streamableHttp' },
    otherTypes: [],
    needsStrings: true,
    usesCwd: true,
    timeoutInSeconds: true,
  },
  windsurf: {
    ...DEFAULTS,
    name: 'Windsurf',
    projectFiles: ['.devin/mcp_config.json'],
    userFiles: ['~/.codeium/windsurf/mcp_config.json', '~/.config/devin/mcp_config.json'],
    variables: ['${env:V}', '${file:path}'],
    isDesktop: true,
    fields: { url: ['serverUrl', 'url'] },
  },
  gemini: {
    ...GEMINI_STYLE,
    name: 'Gemini CLI',
    projectFiles: ['.gemini/settings.json'],
    userFiles: ['~/.gemini/settings.json'],
    types: USUAL_TYPES,
    otherTypes: [],
    needsStrings: true,
  },
  codex: {
    ...DEFAULTS,
    name: 'Codex',
    root: 'mcp_servers',
    projectFiles: ['.codex/config.toml'],
    userFiles: ['~/.codex/config.toml'],
    allows: JSONC,
    format: 'toml',
    fields: { headers: ['http_headers'] },
    needsStrings: true,
    usesCwd: true,
  },
  zed: {
    ...DEFAULTS,
    name: 'Zed',
    root: 'context_servers',
    projectFiles: ['.zed/settings.json'],
    userFiles: ['~/.config/zed/settings.json', '<app>/Zed/settings.json'],
    allows: JSONC,
    isDesktop: true,
    needsStrings: true,
    timeoutInSeconds: true,
  },
  opencode: {
    name: 'OpenCode',
    root: 'mcp',
    projectFiles: ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc'],
    userFiles: ['~/.config/opencode/opencode.json', '~/.config/opencode/opencode.jsonc'],
    allows: JSONC,
    variables: ['{env:V}', '{file:path}'],
    fields: { env: ['environment'] },
    types: { stdio: 'local', http: 'remote', sse: 'remote' },
    otherTypes: [],
    needsType: 'all',
    needsStrings: true,
    usesCwd: true,
    timeoutCoversStart: true,
  },
  qwen: {
    ...GEMINI_STYLE,
    name: 'Qwen Code',
    projectFiles: ['.qwen/settings.json'],
    userFiles: ['~/.qwen/settings.json'],
  },
  trae: {
    ...DEFAULTS,
    name: 'Trae',
    projectFiles: ['.trae/mcp.json'],
    userFiles: ['<app>/Trae/User/mcp.json', '<app>/Trae CN/User/mcp.json'],
    allows: JSONC,
    variables: ['${workspaceFolder}'],
    isDesktop: true,
  },
  qoder: {
    ...DEFAULTS,
    name: 'Qoder',
    projectFiles: ['.qoder/settings.json'],
    userFiles: ['~/.qoder/settings.json', '~/.qoder-cn/settings.json'],
    allows: JSONC,
    variables: ['${V}'],
    types: USUAL_TYPES,
  },
  // Its project file is Claude Code's .mcp.json.
  codebuddy: {
    ...DEFAULTS,
    name: 'CodeBuddy',
    userFiles: ['~/.codebuddy/.mcp.json', '~/.codebuddy/mcp.json', '~/.codebuddy.json'],
    allows: JSONC,
    variables: ['${V}'],
    types: USUAL_TYPES,
  },
  roo: {
    ...DEFAULTS,
    name: 'Roo Code',
    projectFiles: ['.roo/mcp.json'],
    userFiles: ['<app>/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json'],
    variables: ['${env:V}', '${workspaceFolder}'],
    types: { ...USUAL_TYPES, http: 'streamable-http' },
    otherTypes: [],
    needsType: 'url',
    needsStrings: true,
    usesCwd: true,
    timeoutInSeconds: true,
  },
  kiro: {
    ...DEFAULTS,
    name: 'Kiro',
    projectFiles: ['.kiro/settings/mcp.json'],
    userFiles: ['~/.kiro/settings/mcp.json'],
    allows: JSONC,
    variables: ['${V}'],
    isDesktop: true,
  },
  goose: {
    ...DEFAULTS,
    name: 'Goose',
    root: 'extensions',
    userFiles: ['~/.config/goose/config.yaml', '<app>/Block/goose/config/config.yaml'],
    allows: JSONC,
    variables: ['${V}', '$V'],
    format: 'yaml',
    fields: { command: ['cmd'], env: ['envs'], url: ['uri'] },
    types: { stdio: 'stdio', http: 'streamable_http' },
    otherTypes: [],
    needsType: 'all',
    needsStrings: true,
    timeoutInSeconds: true,
  },
  continue: {
    ...DEFAULTS,
    name: 'Continue',
    projectFiles: ['.continue/mcpServers/*.yaml'],
    userFiles: ['~/.continue/config.yaml'],
    allows: JSONC,
    variables: ['${{ secrets.V }}'],
    format: 'yaml',
    types: { ...USUAL_TYPES, http: 'streamable-http' },
    otherTypes: [],
    needsStrings: true,
    usesCwd: true,
  },
} satisfies Record<string, Host>;

export type HostId = keyof typeof HOST_TABLE;
export const HOSTS: Record<HostId, Host> = HOST_TABLE;
export const HOST_IDS = Object.keys(HOSTS) as HostId[];

/** For a pasted entry, or a file of an unknown host. It does not expand `$V` or `%V%`, which could be plain text. */
export const ANY_HOST: Host = {
  ...DEFAULTS,
  name: 'Config',
  userFiles: [],
  allows: JSONC,
  variables: [
    '${input:id}',
    '${env:V}',
    '${file:path}',
    '${workspaceFolder}',
    '${V}',
    '{env:V}',
    '{file:path}',
    '${{ secrets.V }}',
  ],
};

export const fieldNamesOf = ({ fields }: Host, part: Part): string[] => fields?.[part] ?? [part];

/** Gemini CLI's `%V%` is for "env" alone, and Goose expands only a URL and its headers. */
export function variableSyntaxesFor(host: Host, part: Part, platform: string): VariableSyntax[] {
  if (host === HOSTS.goose && (part === 'command' || part === 'env')) return [];
  return host.variables.filter((syntax) => syntax !== '%V%' || (part === 'env' && platform === 'win32'));
}
