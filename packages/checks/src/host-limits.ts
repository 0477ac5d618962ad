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
}

const SURVEYED = '2026-12';
const PLAIN_NAME = { allowed: /^[\w-]+$/, effect: 'plainName' } as const;

export const HOST_LIMITS = {
  toolName: [
    { host: 'Claude API', asOf: '2026-11', ...PLAIN_NAME },
    { host: 'OpenAI API', asOf: SURVEYED, ...PLAIN_NAME },
    {
      host: 'Gemini API',
      asOf: '2026-08',
      allowed: /^[A-Za-z_][\w.:-]*$/,
      effect: 'letterFirst',
    },
  ],
  toolNameLength: [
    { host: 'OpenAI API', asOf: SURVEYED, max: 64, effect: 'maxLength' },
    { host: 'Gemini API', asOf: '2026-08', max: 64, effect: 'maxLength' },
    { host: 'Claude API', asOf: '2026-11', max: 128, effect: 'maxLength' },
  ],
  serverAndToolNameLength: [
    { host: 'Cursor', asOf: '2026-02', max: 59, effect: 'warnsOfLength' },
    { host: 'Gemini CLI', asOf: '2026-08', max: 58, effect: 'shortensName' },
  ],
  propertyName: [
    {
      host: 'Claude API',
      asOf: SURVEYED,
      allowed: /^[\w.-]{1,64}$/,
      effect: 'plainProperty',
    },
  ],
  rootCombinator: [
    { host: 'Claude API', asOf: '2026-08', effect: 'failsRequest' },
    { host: 'OpenAI API', asOf: SURVEYED, effect: 'failsRequest' },
    { host: 'VS Code', asOf: SURVEYED, effect: 'dropsKeyword' },
  ],
  rootCondition: [{ host: 'VS Code', asOf: SURVEYED, effect: 'dropsKeyword' }],
  requiredWithoutProperty: [{ host: 'VS Code', asOf: SURVEYED, effect: 'dropsRequired' }],
  arrayWithoutItems: [
    { host: 'OpenAI API', asOf: SURVEYED, effect: 'refusesTool' },
    { host: 'VS Code', asOf: SURVEYED, effect: 'refusesTool' },
  ],
  notValid2020: [{ host: 'Claude API', asOf: SURVEYED, effect: 'requires2020' }],
  toolCount: [
    { host: 'Windsurf', asOf: '2026-09', max: 100, effect: 'maxToolsInTotal' },
    { host: 'VS Code', asOf: '2026-09', max: 128, effect: 'maxToolsPerRequest' },
    { host: 'OpenAI API', asOf: '2025', max: 128, effect: 'maxToolsPerRequest' },
    { host: 'Gemini API', asOf: SURVEYED, max: 512, effect: 'maxTools' },
  ],
  descriptionBytes: [{ host: 'Claude Code', asOf: '2026-08', max: 2048, effect: 'cutsBytes' }],
  resultTokens: [{ host: 'Claude Code', asOf: '2026-08', max: 25_000, effect: 'cutsTokens' }],
  resultCharacters: [
    { host: 'Gemini CLI', asOf: '2026-08', max: 40_000, effect: 'cutsCharacters' },
    { host: 'Claude Desktop', asOf: SURVEYED, max: 150_000, effect: 'maxCharacters' },
  ],
  startSeconds: [{ host: 'Codex', asOf: SURVEYED, max: 10, effect: 'timesOut' }],
  callSeconds: [{ host: 'Codex', asOf: SURVEYED, max: 60, effect: 'timesOut' }],
} satisfies Record<string, HostLimit[]>;

export const exceeded = (limits: HostLimit[], amount: number): HostLimit[] =>
  limits.filter(({ max = Number.POSITIVE_INFINITY }) => amount > max);

export const refusing = (limits: HostLimit[], text: string): HostLimit[] =>
  limits.filter(({ allowed }) => allowed?.test(text) === false);

export const sourceOf = (limits: HostLimit[]): Source => ({
  title: verbatim([...new Set(limits.map(({ host, asOf }) => `${host} (${asOf})`))].join(', ')),
});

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
  source: sourceOf(limits),
});
