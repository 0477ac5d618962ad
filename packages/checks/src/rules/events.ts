import { fromCoded, msg, sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import {
  asArray,
  asObject,
  asString,
  isObject,
  isString,
  type JsonPath,
  type PlainObject,
  parsePlain,
} from '@mcp-inspect/json';
import {
  DELIVERY_METHODS,
  DELIVERY_MODES,
  failureText,
  idKey,
  META,
  occurrencesIn,
  streamStepOf,
} from '@mcp-inspect/protocol';
import type { Source } from '../finding.ts';
import { inEntry, inMessage } from '../locations.ts';
import type { Report, Rule, RuleContext, Watcher } from '../rule.ts';
import { quoted, quotedPath } from '../wording.ts';
import { schemaFix } from './schemas.ts';

const MAX_VIOLATIONS = 10;
const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d/;
const TIME_ZONE = /(Z|[+-]\d\d:?\d\d)$/i;

const section = (title: string): Source => ({
  title: verbatim(`MCP Events, ${title}`),
  url: `https://github.com/modelcontextprotocol/ext-events/blob/main/specification/beta/events/events.mdx#${title.toLowerCase().replaceAll(' ', '-')}`,
});

const isTime = (value: unknown) => ISO_TIME.test(asString(value) ?? '') && !Number.isNaN(Date.parse(String(value)));
const isCursor = (value: unknown) => value === undefined || value === null || isString(value);
const isModes = (value: unknown) =>
  asArray(value).length > 0 && asArray(value).every((mode) => DELIVERY_MODES.some((known) => known === mode));

/** Each member with its test, and an example of a right value. */
type Shape = Record<string, [test: (value: unknown) => boolean, example: string]>;
const CURSOR: Shape = { cursor: [isCursor, '"42"'] };
const TIME = '"2026-02-19T15:30:00Z"';
const EVENT_TYPE: Shape = {
  name: [isString, '"email.received"'],
  delivery: [isModes, '["poll","push","webhook"]'],
  inputSchema: [(value) => value === undefined || isObject(value), '{"type":"object"}'],
  payloadSchema: [isObject, '{"type":"object"}'],
};
const OCCURRENCE: Shape = {
  eventId: [isString, '"evt_001"'],
  name: [isString, '"email.received"'],
  timestamp: [isTime, TIME],
  data: [isObject, '{}'],
  ...CURSOR,
};
const RESULTS = new Map<string | undefined, Shape>([
  [DELIVERY_METHODS.poll, { events: [Array.isArray, '[]'], ...CURSOR }],
  [
    DELIVERY_METHODS.webhook,
    { id: [isString, '"sub_1"'], refreshBefore: [(value) => value === null || isTime(value), TIME], ...CURSOR },
  ],
]);

/** Calls `report` for each member of `value` that does not fit. `what` is a sentence's subject. */
function checkShape(
  shape: Shape,
  value: PlainObject,
  what: Translatable,
  report: (key: string, details: Pick<Report, 'message' | 'fix' | 'group'>) => void,
) {
  for (const [key, [test, example]] of Object.entries(shape)) {
    if (test(value[key])) continue;
    report(key, {
      group: `${what.code} ${key}`,
      message: sentences(what, msg('check.events.member', 'Its `{key}` is missing or has a wrong value.', { key })),
      fix: msg('check.events.member-fix', 'Write it like `{json}`.', { json: `"${key}":${example}` }),
    });
  }
}

interface Occurrence {
  value: PlainObject;
  /** The whole frame or body, and the event's path in it. */
  text: string;
  path: JsonPath;
  seq: number;
  at(inner: JsonPath): Pick<Report, 'seq' | 'row' | 'path'>;
}

/** Hooks that call `review` for each event, in whichever mode it came. */
const eachOccurrence = (
  review: (occurrence: Occurrence) => void,
): Required<Pick<Watcher, 'serverMessage' | 'webhook'>> => ({
  serverMessage(placement, frame) {
    const { message, request } = placement;
    for (const [value, path] of occurrencesIn(message, request?.message.method)) {
      const at = (inner: JsonPath) => inMessage(placement, frame, [...path, ...inner]);
      review({ value: asObject(value), text: message.text, path, seq: frame.seq, at });
    }
  },
  webhook({ status, text, seq }) {
    const value = status === 200 ? asObject(parsePlain(text)) : undefined;
    if (value && value.type === undefined) review({ value, text, path: [], seq, at: (path) => ({ seq, path }) });
  },
});

const invalidEventType: Rule = {
  id: 'invalid-event-type',
  severity: 'error',
  summary: msg(
    'check.invalid-event-type.summary',
    'An event type lacks its name, its delivery modes or its payload schema, or has an invalid schema.',
  ),
  source: section('Listing Available Events'),
  review({ conversation, report, runJob }) {
    for (const entry of conversation.catalog.entries('events')) {
      const what = msg('check.invalid-event-type.message', 'The event type {name} is not valid.', {
        name: quoted(entry.id),
      });
      checkShape(EVENT_TYPE, entry.value, what, (key, details) =>
        report({ ...inEntry('events', entry, [key]), ...details }),
      );
      for (const key of ['inputSchema', 'payloadSchema'].filter((each) => isObject(entry.value[each]))) {
        runJob({ kind: 'schema', text: entry.text, key, defaultsTo2020: true }, entry.seq, (issues) => {
          for (const { path, message } of issues.filter(({ lenient }) => !lenient)) {
            const fix = schemaFix(path);
            report({
              ...inEntry('events', entry, [key, ...path]),
              group: fix.code,
              message: sentences(what, message),
              fix,
            });
          }
        });
      }
    }
  },
};

const invalidEvent: Rule = {
  id: 'invalid-event',
  severity: 'error',
  summary: msg(
    'check.invalid-event.summary',
    'An event, or the reply to a poll or a webhook subscription, has the wrong structure.',
  ),
  source: section('Event Occurrences'),
  watch: ({ report }) => ({
    ...eachOccurrence(({ value, at }) =>
      checkShape(OCCURRENCE, value, msg('check.invalid-event.event', 'An event is not valid.'), (key, details) =>
        report({ ...at([key]), ...details }),
      ),
    ),
    reply(placement, frame) {
      const { method = '' } = placement.request.message;
      const shape = RESULTS.get(method);
      if (!shape || placement.verdict.status !== 'ok') return;
      const what = msg('check.invalid-event.result', 'The result of {method} is not valid.', { method });
      checkShape(shape, asObject(placement.message.result), what, (key, details) =>
        report({ ...inMessage(placement, frame, ['result', key]), ...details }),
      );
      const { refreshBefore } = asObject(placement.message.result);
      if (!shape.refreshBefore || !isTime(refreshBefore) || TIME_ZONE.test(String(refreshBefore))) return;
      report({
        ...inMessage(placement, frame, ['result', 'refreshBefore']),
        severity: 'hint',
        group: 'zone',
        message: msg(
          'check.invalid-event.zone',
          '`refreshBefore` has no time zone. A client may read it as its own local time, and then renews too late or without end.',
        ),
        fix: msg(
          'check.invalid-event.zone-fix',
          'End it with `Z` or an offset. In Python, start from `datetime.now(timezone.utc)`.',
        ),
      });
    },
  }),
};

function checkPayload({ value, text, path, seq, at }: Occurrence, { conversation, runJob, report }: RuleContext): void {
  const type = conversation.catalog.find('events', asString(value.name));
  if (!type && isString(value.name) && conversation.catalog.lists.events?.complete) {
    report({
      ...at(['name']),
      severity: 'warning',
      group: 'unlisted',
      message: msg(
        'check.event-payload-mismatch.unlisted',
        'An event has the name {name}, which events/list does not have, so it has no schema to match.',
        { name: quoted(String(value.name)) },
      ),
      fix: msg('check.event-payload-mismatch.unlisted-fix', 'Give each event the name of its event type.'),
    });
  }
  if (!type || !isObject(type.value.payloadSchema) || !isObject(value.data)) return;
  runJob({ kind: 'output', tool: type.text, key: 'payloadSchema', text, path: [...path, 'data'] }, seq, (issues) => {
    for (const { path: inner, message, lenient } of issues.slice(0, MAX_VIOLATIONS)) {
      report({
        ...at(['data', ...inner]),
        ...(lenient && { severity: 'warning' }),
        subject: { kind: 'events', id: type.id },
        group: `${type.id}${lenient ? ' format' : ''}`,
        message: msg(
          'check.event-payload-mismatch.message',
          'An event {name} does not match its `payloadSchema` at {path}: {problem}',
          {
            name: quoted(type.id),
            path: quotedPath(['data', ...inner]),
            problem: message,
          },
        ),
        fix: msg('check.event-payload-mismatch.fix', 'Send data that matches the schema, or change the schema.'),
      });
    }
  });
}

const payloadMismatch: Rule = {
  id: 'event-payload-mismatch',
  severity: 'error',
  summary: msg(
    'check.event-payload-mismatch.summary',
    "An event's `data` does not match the `payloadSchema` of its type.",
  ),
  source: section('Event Occurrences'),
  watch: (context) => eachOccurrence((occurrence) => checkPayload(occurrence, context)),
};

const brokenStream: Rule = {
  id: 'broken-event-stream',
  severity: 'error',
  summary: msg(
    'check.broken-event-stream.summary',
    'A push stream is not confirmed, misses three heartbeats, or has notifications that do not name it.',
  ),
  source: section('Push-Based Delivery'),
  watch({ conversation: { rows }, report }) {
    const streams = new Set<string>();
    return {
      clientMessage({ message }, { scope }) {
        if (message.method === DELIVERY_METHODS.push) streams.add(`${scope} ${message.id}`);
      },
      serverMessage(placement, frame) {
        const { message } = placement;
        if (
          !streamStepOf(message) ||
          streams.has(`${frame.scope} ${idKey(asObject(message.params._meta)[META.subscriptionId])}`)
        )
          return;
        report({
          ...inMessage(placement, frame),
          group: 'id',
          message: msg(
            'check.broken-event-stream.id',
            'The server sent {method} for no stream that the client opened, so a client drops it.',
            {
              method: message.method ?? '',
            },
          ),
          fix: msg(
            'check.broken-event-stream.id-fix',
            'Put the id of the events/stream request in `_meta` as `{key}`, without changing its type.',
            {
              key: META.subscriptionId,
            },
          ),
        });
      },
      abandon({ seq, request, failure }) {
        if (failure.kind !== 'timeout' || rows.method(rows.rowOf(request)) !== DELIVERY_METHODS.push) return;
        // Earlier releases gave up on every stream after their usual timeout.
        if (!failureText(failure).code.startsWith('events.')) return;
        report({
          seq,
          group: 'silent',
          message: failureText(failure),
          fix: msg(
            'check.broken-event-stream.silent-fix',
            'Send notifications/events/active first. Then send notifications/events/heartbeat whenever `heartbeatMs` passes with no other message. Over HTTP, check that no proxy buffers the response.',
          ),
        });
      },
    };
  },
};

/** A delivery that crosses an unsubscribe, a flood, or a request to another path need not be the server's fault. */
const BLAMELESS_STATUSES = [200, 404, 410, 429];

const refusedWebhook: Rule = {
  id: 'refused-webhook',
  severity: 'error',
  summary: msg(
    'check.refused-webhook.summary',
    'A webhook delivery has no valid signature, a wrong subscription id, or a body that cannot be taken.',
  ),
  source: section('Webhook security'),
  watch: ({ report }) => ({
    webhook({ seq, status, reason = '', reasonCoded }) {
      if (BLAMELESS_STATUSES.includes(status)) return;
      report({
        seq,
        group: reasonCoded?.code,
        message: msg('check.refused-webhook.message', 'The receiver refused a webhook delivery with status {status}.', {
          status,
        }),
        fix: fromCoded(reason, reasonCoded),
      });
    },
  }),
};

export const eventRules = [invalidEventType, invalidEvent, payloadMismatch, brokenStream, refusedWebhook];
