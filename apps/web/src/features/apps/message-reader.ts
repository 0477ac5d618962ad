// Reads what a view posts. That can be any value that a browser can clone, not only JSON.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject, clip, isObject, isString, type PlainObject, parsePlain } from '@mcp-inspect/json';
import { looksLikeFrame, type Message, readFrame } from '@mcp-inspect/protocol';

export const MAX_MESSAGE_LENGTH = 5_000_000;
const MAX_VALUES = 200_000;

const TOO_LARGE = msg(
  'bridge.too-large',
  'The message is too large or too deep, or it contains itself. Send at most {length} characters and {values} values.',
  { length: MAX_MESSAGE_LENGTH, values: MAX_VALUES },
);
const AS_STRING = msg(
  'bridge.as-string',
  'The message is a string. Pass the object itself to postMessage, without JSON.stringify.',
);
const AS_BATCH = msg('bridge.as-batch', 'The message is an array. Post each message by itself.');

/** The name of a value's type, if JSON has no such type. */
function foreignType(value: unknown): string | undefined {
  if (typeof value === 'bigint') return 'BigInt';
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : String(value);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  const name = Object.prototype.toString.call(value).slice(8, -1);
  return name === 'Object' ? undefined : name;
}

/** A value that JSON lacks is written as its type's name. Throws past the limits, before it has done much work. */
function toText(data: unknown): { text: string; foreign?: string } {
  let foreign: string | undefined;
  let length = 0;
  let count = 0;
  const text = JSON.stringify(data, (key, value) => {
    length += key.length + (typeof value === 'string' ? value.length : 1);
    if (length > MAX_MESSAGE_LENGTH || ++count > MAX_VALUES) throw new RangeError();
    const type = foreignType(value);
    foreign ??= type;
    return type ? `[${type}]` : value;
  });
  if (text?.length > MAX_MESSAGE_LENGTH) throw new RangeError();
  return { text: text ?? 'null', foreign };
}

/** Only the members that say what a message is, so that a request can be answered without reading all of it. */
export function envelopeOf(data: unknown): Message {
  const { id, method } = asObject(data);
  const short = (value: unknown) =>
    typeof value === 'string' ? clip(value, 200) : Number.isFinite(value) ? value : undefined;
  return readFrame(JSON.stringify({ jsonrpc: '2.0', id: short(id), method: short(method) }))[0] as Message;
}

/** Never throws. A message with a `fault` must not be acted on. */
export function readViewMessage(data: unknown): Message {
  let read: ReturnType<typeof toText>;
  try {
    read = toText(data);
  } catch {
    return { ...envelopeOf(data), fault: TOO_LARGE };
  }
  const { text, foreign } = read;
  if (Array.isArray(data)) return { kind: 'unreadable', text, params: {}, fault: AS_BATCH };
  const encoded = typeof data === 'string' ? parsePlain(data) : undefined;
  if (isObject(encoded) && looksLikeFrame(encoded)) return { ...envelopeOf(encoded), text, fault: AS_STRING };
  const message = readFrame(text)[0] as Message;
  if (!foreign) return message;
  const fault = msg(
    'bridge.not-json',
    'The message contains a value that JSON does not have: {type}. Convert it first.',
    {
      type: foreign,
    },
  );
  return { ...message, fault };
}

const isLength = (value: unknown) => typeof value === 'number' && value >= 0;
const optional = (test: (value: unknown) => boolean) => (value: unknown) => value === undefined || test(value);
const isBlocks = (value: unknown) => Array.isArray(value) && value.every((block) => isString(asObject(block).type));

function isDownload(block: unknown): boolean {
  const { type, uri, resource } = asObject(block);
  const { text, blob } = asObject(resource);
  return type === 'resource_link' ? isString(uri) : type === 'resource' && (isString(text) || isString(blob));
}

/** For each parameter: its test, and a right value to show to the author. */
type Shape = Record<string, [test: (value: unknown) => boolean, example: string]>;

const BLOCKS = '[{"type":"text","text":"…"}]';
const SHAPES = new Map<string, Shape>(
  Object.entries<Shape>({
    'ui/initialize': {
      appInfo: [
        (value) => [asObject(value).name, asObject(value).version].every(isString),
        '{"name":"…","version":"…"}',
      ],
      appCapabilities: [isObject, '{}'],
      protocolVersion: [isString, '"2026-01-26"'],
    },
    'ui/open-link': { url: [isString, '"https://…"'] },
    'ui/download-file': {
      contents: [
        (value) => asArray(value).length > 0 && asArray(value).every(isDownload),
        '[{"type":"resource","resource":{"uri":"file:///a.txt","text":"…"}}]',
      ],
    },
    'ui/message': { role: [(value) => value === 'user', '"user"'], content: [isBlocks, BLOCKS] },
    'ui/update-model-context': {
      content: [optional(isBlocks), BLOCKS],
      structuredContent: [optional(isObject), '{…}'],
    },
    'ui/set-view-state': { state: [(value) => value === null || isObject(value), '{…}'] },
    'ui/request-display-mode': {
      mode: [(value) => value === 'inline' || value === 'fullscreen' || value === 'pip', '"fullscreen"'],
    },
    'ui/notifications/size-changed': { width: [optional(isLength), '400'], height: [optional(isLength), '300'] },
    'tools/call': { name: [isString, '"my_tool"'], arguments: [optional(isObject), '{…}'] },
    'resources/read': { uri: [isString, '"ui://…"'] },
  }),
);

/** The first parameter that the Apps specification does not allow. */
export function paramsFault(method: string, params: PlainObject): Translatable | undefined {
  const [name, rule] = Object.entries(SHAPES.get(method) ?? {}).find(([key, [test]]) => !test(params[key])) ?? [];
  if (!name || !rule) return undefined;
  return msg('bridge.bad-param', 'In {method}, `{name}` is missing or wrong. It must look like `{example}`.', {
    method,
    name,
    example: rule[1],
  });
}
