import { msg, UserError } from '@mcp-inspect/i18n';
import { asObject, isObject, isString, type PlainObject, parsePlain } from '@mcp-inspect/json';
import type { Target } from '@mcp-inspect/protocol';
import { DELIVERY_MODES, maskTarget } from '@mcp-inspect/protocol';
import { isChatEvent } from './chat-events.ts';
import { RELEASE_ACTIONS, type TraceEvent } from './events.ts';
import { isFacts } from './facts.ts';

const FORMAT = 'mcp-inspect-trace';
const TRACE_VERSION = 1;

/** One kind of secret that an export masked. */
export interface MaskedSecret {
  /** The name of its field, such as `password`, or its type, such as `API key`. */
  what: string;
  count: number;
  /** The `seq` of the first few events that contained it. */
  events: number[];
}

/** The first line of a trace file. */
export interface TraceHeader {
  format: typeof FORMAT;
  version: number;
  startedAt: string;
  /** Masked. It is only ever shown, never run. */
  target?: Target;
  masked?: MaskedSecret[];
  /** The trace was recorded by a tap, between a real host and its server. */
  tap?: true;
}

export class TraceFormatError extends UserError {}

export function createHeader(target: Target): TraceHeader {
  return { format: FORMAT, version: TRACE_VERSION, startedAt: new Date().toISOString(), target: maskTarget(target) };
}

const isStrings = (value: unknown) => Array.isArray(value) && value.every(isString);
const isHeaderList = (value: unknown) =>
  Array.isArray(value) && value.every((pair) => isStrings(pair) && pair.length === 2);
const isCommand = (value: PlainObject) => isString(value.command) && isStrings(value.args) && isObject(value.env);
const isAddress = (value: PlainObject) => isString(value.url) && isHeaderList(value.headers);
const isNumber = (value: unknown) => typeof value === 'number';
/** A field has the same type in every event, and may always be null. */
const FIELD_TYPES = new Map<string, (value: unknown) => boolean>([
  ...['request', 'frame', 'http', 'scope', 'hold', 'pid', 'status', 'delayMs', 'view'].map(
    (name) => [name, isNumber] as const,
  ),
  ...[
    'text',
    'eol',
    'template',
    'statusText',
    'sseEvent',
    'sseId',
    'auth',
    'cwd',
    'signal',
    'reason',
    'kind',
    'from',
  ].map((name) => [name, isString] as const),
  ['code', (value) => isNumber(value) || isString(value)],
]);

function hasTypedFields(value: PlainObject): boolean {
  for (const name in value) if (value[name] !== null && FIELD_TYPES.get(name)?.(value[name]) === false) return false;
  return true;
}

const isFailure = (value: unknown) =>
  isObject(value) && hasTypedFields(value) && isString(value.message) && isStrings(value.stderr ?? []);
const isMessage = (value: unknown) => isObject(value) && isStrings([value.code, value.english]);
const isModelFailure = (value: unknown) =>
  isObject(value) &&
  isStrings([value.code, value.tool ?? '']) &&
  isMessage(value.cause) &&
  (value.fix === undefined || isMessage(value.fix));
const isBase64 = (value: unknown) =>
  isString(value) && value.length % 4 === 0 && !/[^A-Za-z\d+/=]|=[^=]|===/.test(value);
const hasText = (event: PlainObject) => isString(event.text) && isBase64(event.base64 ?? '');

const isToken = (value: unknown) =>
  Object.entries(asObject(value)).every(([name, fact]) => name === 'refreshable' || isString(fact));

const isMaskedSecret = (value: unknown) =>
  isObject(value) &&
  isString(value.what) &&
  Number.isInteger(value.count) &&
  Array.isArray(value.events) &&
  value.events.every(Number.isInteger);

export const isTarget = (value: unknown): value is Target =>
  isObject(value) && hasTypedFields(value) && ('url' in value ? isAddress(value) : isCommand(value));

export function parseHeader(line: string): TraceHeader {
  // trim also drops the byte order mark that Windows editors add.
  const header = asObject(parsePlain(line.trim()));
  if (header.format !== FORMAT || !Number.isInteger(header.version)) {
    throw new TraceFormatError(
      msg(
        'trace.not-a-trace',
        'Not an mcp-inspect trace. A trace is a UTF-8 file with one JSON object per line, and starts with {start}',
        { start: `{"format":"${FORMAT}","version":${TRACE_VERSION}` },
      ),
    );
  }
  if (Number(header.version) > TRACE_VERSION) {
    throw new TraceFormatError(
      msg(
        'trace.newer-version',
        'This trace has format version {version}, and this mcp-inspect reads up to {supported}. Update mcp-inspect.',
        { version: String(header.version), supported: TRACE_VERSION },
      ),
    );
  }
  const target = isTarget(header.target) ? header.target : undefined;
  const masked = Array.isArray(header.masked) ? header.masked.filter(isMaskedSecret) : undefined;
  return { ...header, startedAt: isString(header.startedAt) ? header.startedAt : '', target, masked } as TraceHeader;
}

/** Checks the fields that the views need in each type of event. */
const HAS_REQUIRED_FIELDS: Record<TraceEvent['type'], (event: PlainObject) => boolean> = {
  frame: (event) => hasText(event) && (event.from === 'client' || event.from === 'server'),
  stdout: hasText,
  stderr: hasText,
  'http-request': (event) => isString(event.method) && isAddress(event),
  'http-response': (event) => Number.isInteger(event.status) && isHeaderList(event.headers),
  'http-body': hasText,
  'http-error': (event) => isString(event.message),
  'process-start': isCommand,
  'process-exit': () => true,
  connect: (event) => isString(event.transport),
  ready: (event) => isString(event.revision),
  close: (event) => event.failure === undefined || isFailure(event.failure),
  abandon: (event) => isFailure(event.failure),
  hold: (event) => hasText(event) && isString(event.filter),
  release: (event) => RELEASE_ACTIONS.some((action) => action === event.action) && isString(event.text ?? ''),
  investigation: (event) => hasText(event) && isFacts(event.facts),
  chat: isChatEvent,
  note: hasText,
  'subscription-start': (event) =>
    hasText(event) && isStrings([event.name, event.arguments]) && DELIVERY_MODES.some((mode) => mode === event.mode),
  'subscription-state': (event) =>
    hasText(event) && ['waiting', 'stopped', 'failed'].some((step) => step === event.step),
  webhook: (event) =>
    hasText(event) &&
    isStrings([event.method, event.url]) &&
    Number.isInteger(event.status) &&
    isHeaderList(event.headers),
  'app-open': (event) =>
    hasText(event) &&
    [event.call, event.read ?? 0].every(Number.isInteger) &&
    isStrings([event.tool, event.profile, event.meta ?? '', event.ui ?? '', event.policy ?? '']),
  'app-message': (event) =>
    hasText(event) &&
    [event.view, event.length ?? 0].every(Number.isInteger) &&
    (event.from === 'host' || event.from === 'view'),
  'app-report': (event) =>
    hasText(event) &&
    Number.isInteger(event.view) &&
    isStrings([
      event.kind,
      event.level ?? '',
      event.directive ?? '',
      event.sample ?? '',
      event.method ?? '',
      event.url ?? '',
    ]),
  'model-request': (event) =>
    hasText(event) && isAddress(event) && isStrings([event.api, event.model, event.purpose, event.provider ?? '']),
  'model-response': (event) => Number.isInteger(event.status) && isHeaderList(event.headers),
  'model-body': hasText,
  'model-retry': (event) => isModelFailure(event.failure) && isNumber(event.delayMs),
  'model-end': (event) =>
    (event.failure === undefined || isModelFailure(event.failure)) &&
    (event.calls === undefined || isStrings(event.calls)) &&
    Object.values(asObject(event.usage)).every(isNumber),
  auth: (event) =>
    hasText(event) && isStrings([event.step, event.advice ?? '', event.url ?? '']) && isToken(event.token),
};

/** Undefined for an incomplete or damaged line. */
export function parseEvent(line: string): TraceEvent | undefined {
  const event = asObject(parsePlain(line));
  if (!Number.isInteger(event.seq) || !Number.isFinite(event.t) || !isString(event.type)) return undefined;
  const isKnown = Object.hasOwn(HAS_REQUIRED_FIELDS, event.type);
  return !isKnown || (hasTypedFields(event) && HAS_REQUIRED_FIELDS[event.type as TraceEvent['type']](event))
    ? (event as TraceEvent)
    : undefined;
}
