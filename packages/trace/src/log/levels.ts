import { asObject, parsePlain } from '@mcp-inspect/json';
import { withoutColour } from '../stack/stack.ts';

export const LEVELS = ['debug', 'info', 'warning', 'error'] as const;
export type Level = (typeof LEVELS)[number];

const NAMES: Record<Level, string> = {
  debug: 'trace trc debug dbg verbose silly fine finer finest',
  info: 'info inf information notice success',
  warning: 'warn warning wrn',
  error: 'error err severe critical crit fatal ftl panic dpanic alert emergency',
};
const BY_NAME = new Map(LEVELS.flatMap((level) => NAMES[level].split(' ').map((name) => [name, level] as const)));
const WORDS = [...BY_NAME.keys()].join('|');

/** The level is near the start of a line. Reading no further keeps a flood fast. */
const HEAD_LENGTH = 200;
const MAX_JSON_LENGTH = 20_000;
/** A logger's name: before a separator, or straight after the time of Python's logging. */
const LOGGER = String.raw`(?<=^| [-|] )[A-Za-z_][\w.]* (?=[-|] )|(?<=:\d\d,\d{3} )[a-z_][\w.]* `;
/** What may stand before the level: times, `[thread]`, `(pid)`, a logger and separators. Never a sentence. */
const PREFIX = String.raw`(?:[\s\d:.,/+|-]|(?<=\d)[TZ]|[AP]M\b|\[[^\]]*\]|\(\d+\)|${LOGGER})*?`;
const CAPITALS = WORDS.toUpperCase();
/** The second form is env_logger's, which has the time and the level in one pair of brackets. */
const IN_CAPITALS = new RegExp(String.raw`^${PREFIX}(?:\[(?:\d\S* +)?)?(${CAPITALS})(?=[\s:\]|]|$)`);
/** In small letters a level is an ordinary word, so it needs brackets, a colon or `level=`. */
const MARKED = new RegExp(
  String.raw`^${PREFIX}(?:\[(${WORDS}) *\]|(${WORDS}):\s)|^(?:\w+=(?:"[^"]*"|[^\s"]*) )*(?:level|lvl)="?(${WORDS})\b`,
  'i',
);
/** Most lines with no level fail this one test. */
const MAY_HAVE_LEVEL = new RegExp(String.raw`(?:\b|\dm)(?:${WORDS})\b`, 'i');
const JSON_KEYS = ['level', 'levelname', 'severity', 'log.level', 'lvl'];

/** The level that a name stands for, in MCP or in a logging library. */
export const levelNamed = (name: unknown): Level | undefined =>
  typeof name === 'string' ? BY_NAME.get(name.toLowerCase()) : undefined;

function levelOfJson(text: string): Level | undefined {
  if (text.length > MAX_JSON_LENGTH || !/"(?:level|levelname|severity|log\.level|lvl)"/.test(text)) return undefined;
  const record = asObject(parsePlain(text));
  // loguru's `serialize` puts the level deeper.
  const values = [...JSON_KEYS.map((key) => record[key]), asObject(asObject(record.record).level).name];
  const named = values.map(levelNamed).find(Boolean);
  if (named) return named;
  // The numbers of pino and bunyan. Others use smaller numbers, in either order.
  const { level } = record;
  if (typeof level !== 'number' || level < 10) return undefined;
  return level < 30 ? 'debug' : level < 40 ? 'info' : level < 50 ? 'warning' : 'error';
}

/** The level that a line of output states in one of the usual log formats. A word in its message does not count. */
export function levelOfLine(text: string): Level | undefined {
  if (text.startsWith('{')) return levelOfJson(text);
  const start = text.slice(0, HEAD_LENGTH);
  if (!MAY_HAVE_LEVEL.test(start)) return undefined;
  const head = start.includes('\x1b') ? withoutColour(start) : start;
  return levelNamed(IN_CAPITALS.exec(head)?.[1] ?? MARKED.exec(head)?.slice(1).find(Boolean));
}
