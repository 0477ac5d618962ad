// The values to try for one field.

import { countOf } from '@mcp-inspect/i18n/units';
import { arrayText } from '@mcp-inspect/json/compose';
import { itemsOf, stringAt, typeOf } from '@mcp-inspect/json/slices';
import { limit } from '@mcp-inspect/schema/example-scalars';
import { branchesOf, type Field, keyword } from '@mcp-inspect/schema/field';

export type Group = 'normal' | 'boundary' | 'wrong';

export interface Trial {
  group: Group;
  label: string;
  /** Exact JSON; undefined leaves the field out. */
  value: string | undefined;
  /** Frameworks convert such a value on purpose, so accepting it is no fault. */
  forgivable?: true;
}

export type Random = () => number;

const LONGEST = 10_000;
const MOST_ITEMS = 100;
const UNICODE = [...'中文🍵 e\u0301ß مرحبا'];
const WORDS = ['report', 'Green tea', 'north', '周报', 'Ada Lovelace', 'draft 2', 'garden'];

const trial =
  (group: Group) =>
  (label: string, value: string | undefined): Trial => ({ group, label, value });
const [normal, boundary, wrong] = [trial('normal'), trial('boundary'), trial('wrong')];
const pick = <Item>(items: Item[], random: Random) => items[Math.floor(random() * items.length)];
const sizeLimit = (field: Field, name: string) => {
  const size = limit(field, name);
  return size === undefined ? undefined : Math.max(0, Math.floor(size));
};

function* stringTrials(field: Field, random: Random): Generator<Trial> {
  const [least = 0, most] = [sizeLimit(field, 'minLength'), sizeLimit(field, 'maxLength')];
  const ofLength = (length: number) => JSON.stringify('x'.repeat(length));
  const longest = Math.min(most ?? LONGEST, LONGEST);
  if (!keyword(field, 'format')) yield normal('another text', JSON.stringify(pick(WORDS, random)));
  yield boundary('empty', '""');
  yield boundary(countOf(longest, 'character'), ofLength(longest));
  yield boundary('Unicode', JSON.stringify(UNICODE.slice(0, most).join('')));
  yield boundary('quotes and line breaks', JSON.stringify('"a" \\ b\n\tc'.slice(0, most)));
  if (most !== undefined && most < LONGEST) yield wrong('too long', ofLength(most + 1));
  if (least > 1 && least < LONGEST) yield wrong('too short', ofLength(least - 1));
}

function* numberTrials(field: Field, usual: string, random: Random): Generator<Trial> {
  const [low = 1, high = low + 9] = [limit(field, 'minimum'), limit(field, 'maximum')];
  for (const [name, step] of [
    ['minimum', -1n],
    ['maximum', 1n],
  ] as const) {
    const bound = keyword(field, name);
    if (bound === undefined || typeOf(bound) !== 'number') continue;
    yield boundary(`the ${name}`, bound);
    const beyond = /^-?\d+$/.test(bound) ? BigInt(bound) + step : Number(bound) + Number(step);
    if (Number.isFinite(Number(beyond))) yield wrong(`${step < 0 ? 'below' : 'above'} the ${name}`, String(beyond));
  }
  for (const name of ['exclusiveMinimum', 'exclusiveMaximum']) {
    const bound = keyword(field, name);
    if (bound && typeOf(bound) === 'number') yield wrong(`the ${name}`, bound);
  }
  yield boundary('zero', '0');
  yield normal('another number', String(Math.round(low + random() * Math.min(high - low, 9))));
  yield boundary('negative', '-1');
  yield boundary('huge', '9007199254740993');
  yield field.type === 'integer' ? wrong('a fraction', '1.5') : boundary('tiny', '1e-9');
  yield { ...wrong('the number as a string', JSON.stringify(usual)), forgivable: true };
}

function* choiceTrials({ choices, type }: Field, random: Random): Generator<Trial> {
  const start = Math.floor(random() * choices.length);
  for (const { text } of [...choices.slice(start), ...choices.slice(0, start)].slice(0, 3))
    yield normal(stringAt(text, []) ?? text, text);
  if (type !== 'boolean') yield wrong('not one of its choices', '"none of these"');
}

function* arrayTrials(field: Field, usual: string): Generator<Trial> {
  const [item] = itemsOf(usual);
  const most = sizeLimit(field, 'maxItems');
  yield boundary('empty', '[]');
  if (
    item === undefined ||
    item.length > 1000 ||
    keyword(field, 'uniqueItems') === 'true' ||
    keyword(field, 'prefixItems')
  )
    return;
  const longest = Math.min(most ?? MOST_ITEMS, MOST_ITEMS);
  yield boundary(countOf(longest, 'item'), arrayText(Array(longest).fill(item)));
  if (most !== undefined && most < MOST_ITEMS) yield wrong('too many items', arrayText(Array(most + 1).fill(item)));
}

/** A value of another type, and one that lenient frameworks such as pydantic do not convert. */
function mistyped(field: Field): Trial {
  const branches = branchesOf(field);
  if (!branches.some(({ kind, type }) => kind === 'string' || type === 'string'))
    return wrong('text in its place', '"some text"');
  return branches.length > 1 || keyword(field, 'format')
    ? wrong('a list in its place', '[true]')
    : wrong('a number in its place', '12345');
}

function* everyTrial(field: Field, usual: string, required: boolean, random: Random): Generator<Trial> {
  if (required) yield wrong('missing', undefined);
  yield mistyped(field);
  yield field.nullable
    ? boundary('null', 'null')
    : { ...wrong('null', 'null'), forgivable: required ? undefined : true };
  for (const branch of branchesOf(field).slice(0, 3)) {
    if (branch.kind === 'string') yield* stringTrials(branch, random);
    else if (branch.kind === 'number') yield* numberTrials(branch, typeOf(usual) === 'number' ? usual : '1', random);
    else if (branch.kind === 'choice') yield* choiceTrials(branch, random);
    else if (branch.kind === 'array') yield* arrayTrials(branch, usual);
    else yield boundary('empty', '{}');
  }
  if (['array', 'object'].includes(typeOf(usual)))
    yield { ...wrong('its JSON as a string', JSON.stringify(usual)), forgivable: true };
}

/** `usual` is a value that suits the field. Of two trials with one value, the first has the better label. */
export function trialsOf(field: Field, usual: string, required: boolean, random: Random): Trial[] {
  const trials = [...everyTrial(field, usual, required, random)];
  return trials.filter(({ value }, at) => trials.findIndex((other) => other.value === value) === at);
}
