// What hosts and model APIs refuse or cut, from their documentation, their source and their error messages.
// These numbers move, so each has the date of its source or, for an undated one, the month in which it was read.
import { verbatim } from '@mcp-inspect/i18n/translatable';
import { formatCount } from '@mcp-inspect/i18n/units';
import type { Source } from './finding.ts';
import { inWords } from './wording.ts';

export interface HostLimit {
  host: string;
  asOf: string;
  /** What the host does about it. `#` stands for `max`. */
  does: string;
  max?: number;
  allowed?: RegExp;
}

const SURVEYED = '2026-12';
const PLAIN_NAME = { allowed: /^[\w-]+$/, does: 'allows only ASCII letters, digits, _ and -' };

export const HOST_LIMITS = {
  toolName: [
    { host: 'the Claude API', asOf: '2026-11', ...PLAIN_NAME },
    { host: 'the OpenAI API', asOf: SURVEYED, ...PLAIN_NAME },
    {
      host: 'the Gemini API',
      asOf: '2026-08',
      allowed: /^[A-Za-z_][\w.:-]*$/,
      does: 'wants a letter or _ first, then also digits and - . :',
    },
  ],
  toolNameLength: [
    { host: 'the OpenAI API', asOf: SURVEYED, max: 64, does: 'allows #' },
    { host: 'the Gemini API', asOf: '2026-08', max: 64, does: 'allows #' },
    { host: 'the Claude API', asOf: '2026-11', max: 128, does: 'allows #' },
  ],
  serverAndToolNameLength: [
    { host: 'Cursor', asOf: '2026-02', max: 59, does: 'warns above #' },
    { host: 'Gemini CLI', asOf: '2026-08', max: 58, does: 'shortens the name above #' },
  ],
  propertyName: [
    {
      host: 'the Claude API',
      asOf: SURVEYED,
      allowed: /^[\w.-]{1,64}$/,
      does: 'allows only 1 to 64 ASCII letters, digits and _ . - and fails the whole request otherwise',
    },
  ],
  rootCombinator: [
    { host: 'the Claude API', asOf: '2026-08', does: 'fails the whole request' },
    { host: 'the OpenAI API', asOf: SURVEYED, does: 'fails the whole request' },
    { host: 'VS Code', asOf: SURVEYED, does: 'drops the keyword' },
  ],
  rootCondition: [{ host: 'VS Code', asOf: SURVEYED, does: 'drops the keyword' }],
  requiredWithoutProperty: [{ host: 'VS Code', asOf: SURVEYED, does: 'drops the name from `required`' }],
  arrayWithoutItems: [
    { host: 'the OpenAI API', asOf: SURVEYED, does: 'refuses the tool' },
    { host: 'VS Code', asOf: SURVEYED, does: 'refuses the tool' },
  ],
  notValid2020: [{ host: 'the Claude API', asOf: SURVEYED, does: 'refuses what is not valid JSON Schema 2020-12' }],
  toolCount: [
    { host: 'Windsurf', asOf: '2026-09', max: 100, does: 'takes # from all servers together' },
    { host: 'VS Code', asOf: '2026-09', max: 128, does: 'takes # per request' },
    { host: 'the OpenAI API', asOf: '2025', max: 128, does: 'takes # per request' },
    { host: 'the Gemini API', asOf: SURVEYED, max: 512, does: 'takes #' },
  ],
  descriptionBytes: [{ host: 'Claude Code', asOf: '2026-08', max: 2048, does: 'cuts it at # bytes' }],
  resultTokens: [{ host: 'Claude Code', asOf: '2026-08', max: 25_000, does: 'caps a result at # tokens' }],
  resultCharacters: [
    { host: 'Gemini CLI', asOf: '2026-08', max: 40_000, does: 'cuts a result at # characters' },
    { host: 'Claude Desktop', asOf: SURVEYED, max: 150_000, does: 'takes about # characters' },
  ],
  startSeconds: [{ host: 'Codex', asOf: SURVEYED, max: 10, does: 'gives up after # s' }],
  callSeconds: [{ host: 'Codex', asOf: SURVEYED, max: 60, does: 'gives up after # s' }],
} satisfies Record<string, HostLimit[]>;

export const exceeded = (limits: HostLimit[], amount: number): HostLimit[] =>
  limits.filter(({ max = Number.POSITIVE_INFINITY }) => amount > max);

export const refusing = (limits: HostLimit[], text: string): HostLimit[] =>
  limits.filter(({ allowed }) => allowed?.test(text) === false);

const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const sourceOf = (limits: HostLimit[]): Source => ({
  title: verbatim(capitalized([...new Set(limits.map(({ host, asOf }) => `${host} (${asOf})`))].join(', '))),
});

/** One sentence, in which hosts that do the same share a clause. */
function consequences(limits: HostLimit[]): string {
  const hostsByDeed = new Map<string, string[]>();
  for (const { host, does, max = 0 } of limits) {
    const deed = does.replace('#', formatCount(max));
    hostsByDeed.set(deed, [...(hostsByDeed.get(deed) ?? []), host]);
  }
  const clauses = [...hostsByDeed].map(([deed, [first, ...others]]) => {
    const also = others.length > 0 ? `, as ${others.length > 1 ? 'do' : 'does'} ${inWords(others)}` : '';
    return `${first} ${deed}${also}`;
  });
  return `${capitalized(clauses.join('; '))}.`;
}

/** The message and source of a report: a fact, and what these hosts make of it. */
export const byHosts = (fact: string, limits: HostLimit[]): { message: string; source: Source } => ({
  message: `${fact} ${consequences(limits)}`,
  source: sourceOf(limits),
});
