// The values to try for one field.

import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { arrayText, clip, itemsOf, stringAt, typeOf } from '@mcp-inspect/json';
import { branchesOf, type Field, keyword, limit } from '@mcp-inspect/schema';

export type Group = 'normal' | 'boundary' | 'wrong';

export interface Trial {
  group: Group;
  label: Translatable;
  /** Exact JSON; undefined leaves the field out. */
  value: string | undefined;
  /** Frameworks convert such a value on purpose, so accepting it is only a warning. */
  oftenAccepted?: true;
}

export type Random = () => number;

const MAX_LENGTH = 10_000;
const MAX_ITEMS = 100;
const UNICODE = [...'中文🍵 e\u0301ß مرحبا'];
const WORDS = ['report', 'Green tea', 'north', '周报', 'Ada Lovelace', 'draft 2', 'garden'];

const EMPTY = msg('case.empty', 'empty');

const trial =
  (group: Group) =>
  (label: Translatable, value: string | undefined): Trial => ({ group, label, value });
const [normal, boundary, wrong] = [trial('normal'), trial('boundary'), trial('wrong')];
const pick = <Item>(items: Item[], random: Random) => items[Math.floor(random() * items.length)];
const sizeLimit = (field: Field, name: string) => {
  const size = limit(field, name);
  return size === undefined ? undefined : Math.max(0, Math.floor(size));
};

function* stringTrials(field: Field, random: Random): Generator<Trial> {
  const [min = 0, max] = [sizeLimit(field, 'minLength'), sizeLimit(field, 'maxLength')];
  const ofLength = (length: number) => JSON.stringify('x'.repeat(length));
  const longest = Math.min(max ?? MAX_LENGTH, MAX_LENGTH);
  if (!keyword(field, 'format'))
    yield normal(msg('case.another-text', 'another text'), JSON.stringify(pick(WORDS, random)));
  yield boundary(EMPTY, '""');
  yield boundary(
    msg('case.characters', '{count, plural, one {# character} other {# characters}}', { count: longest }),
    ofLength(longest),
  );
  yield boundary(msg('case.unicode', 'Unicode'), JSON.stringify(UNICODE.slice(0, max).join('')));
  yield boundary(
    msg('case.quotes-and-line-breaks', 'quotes and line breaks'),
    JSON.stringify('"a" \\ b\n\tc'.slice(0, max)),
  );
  yield boundary(msg('case.apostrophe', 'an apostrophe'), JSON.stringify("O'Brien".slice(0, max)));
  if (max !== undefined && max < MAX_LENGTH) yield wrong(msg('case.too-long', 'too long'), ofLength(max + 1));
  if (min > 1 && min < MAX_LENGTH) yield wrong(msg('case.too-short', 'too short'), ofLength(min - 1));
}

function* numberTrials(field: Field, usual: string, random: Random): Generator<Trial> {
  const [low = 1, high = low + 9] = [limit(field, 'minimum'), limit(field, 'maximum')];
  for (const [name, step] of [
    ['minimum', -1n],
    ['maximum', 1n],
  ] as const) {
    const bound = keyword(field, name);
    if (bound === undefined || typeOf(bound) !== 'number') continue;
    yield boundary(step < 0 ? msg('case.minimum', 'the minimum') : msg('case.maximum', 'the maximum'), bound);
    const beyond = /^-?\d+$/.test(bound) ? BigInt(bound) + step : Number(bound) + Number(step);
    if (Number.isFinite(Number(beyond)))
      yield wrong(
        step < 0 ? msg('case.below-minimum', 'below the minimum') : msg('case.above-maximum', 'above the maximum'),
        String(beyond),
      );
  }
  for (const name of ['exclusiveMinimum', 'exclusiveMaximum']) {
    const bound = keyword(field, name);
    if (bound && typeOf(bound) === 'number')
      yield wrong(msg('case.exclusive-limit', 'the {keyword}', { keyword: name }), bound);
  }
  yield boundary(msg('case.zero', 'zero'), '0');
  yield normal(
    msg('case.another-number', 'another number'),
    String(Math.round(low + random() * Math.min(high - low, 9))),
  );
  yield boundary(msg('case.negative', 'negative'), '-1');
  yield boundary(msg('case.huge', 'huge'), '9007199254740993');
  yield field.type === 'integer'
    ? wrong(msg('case.a-fraction', 'a fraction'), '1.5')
    : boundary(msg('case.tiny', 'tiny'), '1e-9');
  yield {
    ...wrong(msg('case.the-number-as-a-string', 'the number as a string'), JSON.stringify(usual)),
    oftenAccepted: true,
  };
}

function* choiceTrials({ choices, type }: Field, random: Random): Generator<Trial> {
  const start = Math.floor(random() * choices.length);
  for (const { text } of [...choices.slice(start), ...choices.slice(0, start)].slice(0, 3))
    yield normal(verbatim(clip(stringAt(text, []) ?? text, 40)), text);
  if (type !== 'boolean') yield wrong(msg('case.not-one-of-its-choices', 'not one of its choices'), '"none of these"');
}

function* arrayTrials(field: Field, usual: string): Generator<Trial> {
  const [item] = itemsOf(usual);
  const max = sizeLimit(field, 'maxItems');
  yield boundary(EMPTY, '[]');
  if (
    item === undefined ||
    item.length > 1000 ||
    keyword(field, 'uniqueItems') === 'true' ||
    keyword(field, 'prefixItems')
  )
    return;
  const longest = Math.min(max ?? MAX_ITEMS, MAX_ITEMS);
  yield boundary(
    msg('case.items', '{count, plural, one {# item} other {# items}}', { count: longest }),
    arrayText(Array(longest).fill(item)),
  );
  if (max !== undefined && max < MAX_ITEMS)
    yield wrong(msg('case.too-many-items', 'too many items'), arrayText(Array(max + 1).fill(item)));
}

/** A value of the wrong type. It is chosen so that lenient frameworks such as pydantic do not convert it. */
function wrongTypeTrial(field: Field): Trial {
  const branches = branchesOf(field);
  if (!branches.some(({ kind, type }) => kind === 'string' || type === 'string'))
    return wrong(msg('case.wrong-type-text', 'wrong type (text)'), '"some text"');
  return branches.length > 1 || keyword(field, 'format')
    ? wrong(msg('case.wrong-type-list', 'wrong type (list)'), '[true]')
    : wrong(msg('case.wrong-type-number', 'wrong type (number)'), '12345');
}

function* everyTrial(field: Field, usual: string, required: boolean, random: Random): Generator<Trial> {
  if (required) yield wrong(msg('case.missing', 'missing'), undefined);
  yield wrongTypeTrial(field);
  yield field.nullable
    ? boundary(verbatim('null'), 'null')
    : { ...wrong(verbatim('null'), 'null'), oftenAccepted: required ? undefined : true };
  for (const branch of branchesOf(field).slice(0, 3)) {
    if (branch.kind === 'string') yield* stringTrials(branch, random);
    else if (branch.kind === 'number') yield* numberTrials(branch, typeOf(usual) === 'number' ? usual : '1', random);
    else if (branch.kind === 'choice') yield* choiceTrials(branch, random);
    else if (branch.kind === 'array') yield* arrayTrials(branch, usual);
    else yield boundary(EMPTY, '{}');
  }
  if (['array', 'object'].includes(typeOf(usual)))
    yield {
      ...wrong(msg('case.its-json-as-a-string', 'its JSON as a string'), JSON.stringify(usual)),
      oftenAccepted: true,
    };
}

/** `usual` is a valid value for the field. Of several trials with the same value, only the first is kept. */
export function trialsOf(field: Field, usual: string, required: boolean, random: Random): Trial[] {
  const trials = [...everyTrial(field, usual, required, random)];
  return trials.filter(({ value }, at) => trials.findIndex((other) => other.value === value) === at);
}
