// What hosts and model APIs refuse or cut, from their documentation, their source and their error messages.
// These limits change, so each has the date of its source or, for an undated one, the month in which it was read.
import { sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import type { Source } from './finding.ts';
import { EFFECTS } from './host-effects.ts';

export interface HostLimit {
  host: string;
  asOf: string;
  /** What the host does when the limit is broken. */
  effect: keyof typeof EFFECTS;
  max?: number;
  allowed?: RegExp;
  /** A public report that shows the limit. */
  url?: string;
}

/** Makes one limit for each host, all with the same effect. `report` is the path of a GitHub issue or PR. */
export const reportedLimits = (
  hosts: string[],
  effect: HostLimit['effect'],
  asOf: string,
  report: string,
  bounds?: Pick<HostLimit, 'max' | 'allowed'>,
): HostLimit[] => hosts.map((host) => ({ host, effect, asOf, url: `https://github.com/${report}`, ...bounds }));

const MONTH_READ = '2026-12';
const PLAIN_NAME = { allowed: /^[\w-]+$/, effect: 'plainName' } as const;

const MODEL_IMAGES = { allowed: /^image\/(png|jpeg|gif|webp)$/ };

export const HOST_LIMITS = {
  duplicateTool: reportedLimits(['Claude API'], 'failsRequest', '2026-02', 'baguskto/threads-mcp/issues/2'),
  toolName: [
    { host: 'Claude API', asOf: '2026-11', ...PLAIN_NAME },
    { host: 'OpenAI API', asOf: MONTH_READ, ...PLAIN_NAME },
    {
      host: 'Gemini API',
      asOf: '2026-08',
      allowed: /^[A-Za-z_][\w.:-]*$/,
      effect: 'letterFirst',
    },
  ],
  toolNameLength: [
    { host: 'OpenAI API', asOf: MONTH_READ, max: 64, effect: 'maxLength' },
    { host: 'Gemini API', asOf: MONTH_READ, max: 128, effect: 'maxLength' },
    { host: 'Claude API', asOf: '2026-11', max: 128, effect: 'maxLength' },
  ],
  serverAndToolNameLength: [
    { host: 'Cursor', asOf: '2026-02', max: 59, effect: 'warnsOfLength' },
    { host: 'Gemini CLI', asOf: '2026-08', max: 58, effect: 'shortensName' },
    // Claude Code adds `mcp__` and `__`, and some models take only 64 characters.
    { host: 'Claude Code', asOf: MONTH_READ, max: 57, effect: 'prefixesName' },
  ],
  propertyName: [
    {
      host: 'Claude API',
      asOf: MONTH_READ,
      allowed: /^[\w.-]{1,64}$/,
      effect: 'plainProperty',
    },
  ],
  rootCombinator: [
    { host: 'Claude API', asOf: '2026-08', effect: 'failsRequest' },
    { host: 'OpenAI API', asOf: MONTH_READ, effect: 'failsRequest' },
    { host: 'VS Code', asOf: MONTH_READ, effect: 'dropsKeyword' },
  ],
  rootCondition: [{ host: 'VS Code', asOf: MONTH_READ, effect: 'dropsKeyword' }],
  requiredWithoutProperty: [{ host: 'VS Code', asOf: MONTH_READ, effect: 'dropsRequired' }],
  arrayWithoutItems: [
    { host: 'OpenAI API', asOf: MONTH_READ, effect: 'refusesTool' },
    { host: 'VS Code', asOf: MONTH_READ, effect: 'refusesTool' },
  ],
  notValid2020: [{ host: 'Claude API', asOf: MONTH_READ, effect: 'requires2020' }],
  toolCount: [
    { host: 'Windsurf', asOf: '2026-09', max: 100, effect: 'maxToolsInTotal' },
    { host: 'VS Code', asOf: '2026-09', max: 128, effect: 'maxToolsPerRequest' },
    { host: 'OpenAI API', asOf: '2025', max: 128, effect: 'maxToolsPerRequest' },
    { host: 'Gemini API', asOf: MONTH_READ, max: 512, effect: 'maxTools' },
  ],
  pagedTools: reportedLimits(['Codex', 'Copilot CLI'], 'readsFirstPage', '2026-07', 'openai/codex/issues/28858'),
  promptName: reportedLimits(['Claude Code'], 'cannotRunPrompt', '2025-12', 'anthropics/claude-code/issues/5542', {
    allowed: /^\S*$/,
  }),
  toolBytes: reportedLimits(['llama.cpp'], 'someBuildsFail', '2026-07', 'ggml-org/llama.cpp/issues/25895', {
    max: 100_000,
  }),
  booleanProperty: reportedLimits(
    ['Claude Code', 'OpenCode'],
    'dropsAllTools',
    '2026-09',
    'anthropics/claude-code/issues/92900',
  ),
  emptyDescription: reportedLimits(
    ['Amazon Bedrock'],
    'failsUnlessRewritten',
    '2025-12',
    'aws-samples/bedrock-access-gateway/issues/213',
  ),
  annotations: reportedLimits(
    ['Claude', 'ChatGPT'],
    'directoryRequires',
    '2026-07',
    'open-metadata/OpenMetadata/issues/30107',
  ),
  descriptionLength: reportedLimits(['Claude Code'], 'cutsText', '2026-08', 'anthropics/claude-code/issues/87650', {
    max: 2048,
  }),
  imageType: reportedLimits(
    ['Claude API'],
    'onlyCommonImages',
    '2026-05',
    'anthropics/claude-code/issues/28279',
    MODEL_IMAGES,
  ),
  imageMismatch: reportedLimits(['Claude API'], 'failsRequest', '2025-11', 'anthropics/claude-code/issues/11975'),
  imagePixels: reportedLimits(['Claude API'], 'maxPixels', '2025-08', 'anthropics/claude-code/issues/5147', {
    max: 8000,
  }),
  blobType: reportedLimits(['claude.ai'], 'failsCalls', '2026-07', 'anthropics/claude-ai-mcp/issues/536', {
    allowed: /^image\//,
  }),
  loneSurrogate: reportedLimits(['Claude API'], 'failsRequest', '2026-02', 'microsoft/playwright-mcp/issues/1410'),
  textBesideStructured: reportedLimits(
    ['Claude Code'],
    'readsOnlyStructured',
    '2026-09',
    'anthropics/claude-code/issues/79944',
  ),
  resultBytes: reportedLimits(['Claude Desktop'], 'maxBytes', '2026-03', 'CursorTouch/Windows-MCP/issues/155', {
    max: 1_048_576,
  }),
  resultTokens: [{ host: 'Claude Code', asOf: '2026-08', max: 25_000, effect: 'cutsTokens' }],
  resultCharacters: [
    { host: 'Gemini CLI', asOf: '2026-08', max: 40_000, effect: 'cutsCharacters' },
    { host: 'Claude Desktop', asOf: MONTH_READ, max: 150_000, effect: 'maxCharacters' },
  ],
  startSeconds: [{ host: 'Codex', asOf: MONTH_READ, max: 30, effect: 'timesOut' }],
  callSeconds: [
    { host: 'TypeScript SDK', asOf: MONTH_READ, max: 60, effect: 'timesOut' },
    { host: 'Codex', asOf: MONTH_READ, max: 300, effect: 'timesOut' },
  ],
} satisfies Record<string, HostLimit[]>;

export const limitsExceededBy = (limits: HostLimit[], amount: number): HostLimit[] =>
  limits.filter(({ max = Number.POSITIVE_INFINITY }) => amount > max);

export const limitsRefusing = (limits: HostLimit[], text: string): HostLimit[] =>
  limits.filter(({ allowed }) => allowed?.test(text) === false);

/** The source to cite for these limits. It names each host once, with its latest `asOf` date. */
export function sourceOf(limits: HostLimit[]): Source {
  const dates = new Map<string, string>();
  for (const { host, asOf } of limits) if (asOf > (dates.get(host) ?? '')) dates.set(host, asOf);
  return { title: verbatim([...dates].map(([host, asOf]) => `${host} (${asOf})`).join(', ')) };
}

/** Hosts that do the same thing share one sentence. */
function describeEffects(limits: HostLimit[]): Translatable[] {
  const groups = new Map<string, HostLimit & { hosts: string[] }>();
  for (const limit of limits) {
    const key = `${limit.effect} ${limit.max}`;
    groups.set(key, { ...limit, hosts: [...(groups.get(key)?.hosts ?? []), limit.host] });
  }
  return [...groups.values()].map(({ effect, hosts, max = 0 }) => EFFECTS[effect]({ hosts, count: hosts.length, max }));
}

/** A report's message and source: the problem, then what these hosts do about it. */
export const withHostEffects = (
  problem: Translatable,
  limits: HostLimit[],
): { message: Translatable; source: Source } => ({
  message: sentences(problem, ...describeEffects(limits)),
  source: { ...sourceOf(limits), url: limits.find(({ url }) => url)?.url },
});
