// Follows a pointer of `at` through a reply, and says where and why it stops.
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { clip, itemsOf, type JsonPath, membersOf, sliceAt, toPointer, typeOf } from '@mcp-inspect/json';
import { EVERY_ITEM } from './assertions.ts';
import { TEXT_PATHS, unwrapJsonText } from './reply.ts';

const MAX_KEYS_LENGTH = 300;
/** The members that the protocol itself puts at the top of a result or an error. */
const PROTOCOL_KEYS = ['_meta', 'content', 'data', 'isError', 'nextCursor', 'structuredContent'];
const BLOCK_KEYS = ['_meta', 'annotations', 'blob', 'data', 'mimeType', 'resource', 'text', 'type', 'uri'];

/** Where a pointer leads. A pointer with `*` leads to one place for each item. */
export interface Place {
  path: string[];
  value?: string;
  /** Why there is no value. */
  reason?: Translatable;
  /** Only the last step is missing, from an object or list that could have held it. */
  isAbsent?: boolean;
}

const nameOf = (path: string[]) => (path.length > 0 ? toPointer(path) : msg('at.reply', 'The reply'));

function describeMissingKey(object: string, path: string[], key: string): Translatable {
  const keys = membersOf(object).map(([each]) => each);
  const missing = msg(
    'at.no-key',
    '{parent} has no “{key}”. {count, plural, =0 {It is empty.} other {It has: {keys}.}}',
    {
      parent: nameOf(path),
      key,
      count: keys.length,
      keys: clip(keys.join(', '), MAX_KEYS_LENGTH),
    },
  );
  if (path.length > 0 || keys.includes('structuredContent')) return missing;
  const inText = TEXT_PATHS.find((each) => /^[[{]/.test(unwrapJsonText(sliceAt(object, each) ?? '')));
  if (!inText) return missing;
  const advice = msg('at.json-in-text', 'Its JSON is in a text block, so start the pointer with {pointer}.', {
    pointer: toPointer(inText),
  });
  return sentences(missing, advice);
}

function stepIntoList(list: string, path: string[], step: string, isLast: boolean): Place[] {
  const [items, parent] = [itemsOf(list), nameOf(path)];
  if (step === EVERY_ITEM && items.length > 0) return items.map((value, at) => ({ path: [...path, `${at}`], value }));
  const place = { path: [...path, step] };
  if (step === EVERY_ITEM)
    return [
      { ...place, reason: msg('at.empty-list', '{parent} is an empty list, so no item was checked.', { parent }) },
    ];
  if (!/^(0|[1-9]\d*)$/.test(step)) {
    const reason = msg(
      'at.not-an-index',
      '{parent} is a list. Write {every} for every item, or {first} for the first.',
      {
        parent,
        every: toPointer([...path, EVERY_ITEM, step]),
        first: toPointer([...path, 0, step]),
      },
    );
    return [{ ...place, reason }];
  }
  const value = items[Number(step)];
  if (value !== undefined) return [{ ...place, value }];
  const reason = msg(
    'at.no-item',
    '{parent} has {count, plural, =0 {no items} one {only # item} other {only # items}}.',
    {
      parent,
      count: items.length,
    },
  );
  return [{ ...place, reason, isAbsent: isLast }];
}

/** If `object` only wraps the server's data, where `key` would be inside it. */
function pointerIntoWrapper(object: string, path: string[], key: string): JsonPath | undefined {
  if (path.length === 0) {
    if (PROTOCOL_KEYS.includes(key)) return undefined;
    const data = [['structuredContent'], ...TEXT_PATHS].find((each) => sliceAt(object, each) !== undefined);
    return [...(data ?? ['data']), key];
  }
  if (/^\/contents?\/\d+$/.test(toPointer(path))) return BLOCK_KEYS.includes(key) ? undefined : [...path, 'text', key];
  // The Python SDKs put a list or an optional value under `result`.
  const result =
    toPointer(path) === '/structuredContent' && membersOf(object).length === 1 && sliceAt(object, ['result']);
  if (!result) return undefined;
  return [...path, 'result', ...(typeOf(result) === 'array' ? [EVERY_ITEM] : []), key];
}

function stepInto(json: string, path: string[], step: string, isLast: boolean): Place[] {
  const container = unwrapJsonText(json);
  const [place, parent] = [{ path: [...path, step] }, nameOf(path)];
  if (typeOf(container) === 'array') return stepIntoList(container, path, step, isLast);
  if (typeOf(container) !== 'object')
    return [
      { ...place, reason: msg('at.scalar', '{parent} is not an object or a list. It is {json}', { parent, json }) },
    ];
  const value = sliceAt(container, [step]);
  if (value !== undefined) return [{ ...place, value }];
  // `/email` is always absent from a wrapper. Its author meant the data inside, so it must not hide a leak there.
  const example = pointerIntoWrapper(container, path, step);
  if (example && [`"${step}"`, `"${step}\\"`].some((key) => json.includes(key))) {
    const reason = msg('at.deeper', '“{key}” is deeper in the reply. Write the whole way to it, as in {example}.', {
      key: step,
      example: toPointer(example),
    });
    return [{ ...place, reason }];
  }
  return [{ ...place, reason: describeMissingKey(container, path, step), isAbsent: isLast && step !== EVERY_ITEM }];
}

/** Gives at least one place. It goes on into JSON that stands in a string. */
export const followPointer = (json: string, steps: string[]): Place[] =>
  steps.reduce<Place[]>(
    (places, step, at) =>
      places.flatMap((place) =>
        place.value === undefined ? place : stepInto(place.value, place.path, step, at === steps.length - 1),
      ),
    [{ path: [], value: json }],
  );
