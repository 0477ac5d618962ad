import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asArray, asObject, asString, objectText, type PlainObject, sliceAt } from '@mcp-inspect/json';
import { isModern, isRunMethod, LISTS, listKindOf, MODERN_REVISION } from '@mcp-inspect/protocol';
import type { Placement } from '@mcp-inspect/trace';
import type { Issue } from '../deep/job.ts';
import type { Subject } from '../finding.ts';
import { inEntry, inMessage, isRefusedProbe, revisionOf } from '../locations.ts';
import { answersBadCursor } from '../probes.ts';
import type { Frame, Rule, RuleContext } from '../rule.ts';
import { serverRequestsIn } from '../server-requests.ts';
import { SDK, spec } from '../sources.ts';
import { quoted, quotedPath, SDK_REJECTS } from '../wording.ts';

const MAX_NOTIFICATIONS_PER_METHOD = 100;
const MAX_METHODS = 100;
const MAX_QUESTIONS = 100;
const QUESTIONS = ['elicitation/create', 'sampling/createMessage', 'roots/list'];
const CACHEABLE = /^(server\/discover|resources\/read|(tools|prompts|resources(\/templates)?)\/list)$/;
const CONTENT_SINCE = new Map<unknown, string>([
  ['audio', '2025-03-26'],
  ['resource_link', '2025-06-18'],
]);
const NO_NULLS = msg(
  'check.invalid-result.null-fix',
  'Leave out a field that has no value. Python: `model_dump(by_alias=True, exclude_none=True)`. Node: use `undefined`.',
);
const CORRECT_FIELD = msg(
  'check.invalid-result.fix',
  "Correct that field. The SDK's types help you build it correctly: `mcp.types` in Python, the exported types in Node.",
);

const MOVE_TO_META = msg('check.invalid-result.extra-member-fix', 'Move it into `_meta`.');

interface Fault {
  key: string;
  problem: Translatable;
  fix: Translatable;
}

const invalidReply = (method: string) =>
  msg('check.invalid-result.reply', 'The reply to {method} is not valid.', { method });

/** Checks what 2026-07-28 requires of every result. The SDK's schemas do not, because they also accept older servers. */
function modernFault(method: string, result: PlainObject): Fault | undefined {
  const { resultType, ttlMs, cacheScope } = result;
  if (typeof resultType !== 'string')
    return {
      key: 'resultType',
      problem: msg('check.invalid-result.no-result-type', '`result.resultType` is missing.'),
      fix: msg('check.invalid-result.no-result-type-fix', 'Add `"resultType":"complete"` to every result.'),
    };
  if (resultType === 'input_required' && !isRunMethod(method))
    return {
      key: 'resultType',
      problem: msg(
        'check.invalid-result.input-not-allowed',
        '`result.resultType` must not be `input_required` for this method.',
      ),
      fix: msg(
        'check.invalid-result.input-not-allowed-fix',
        'Ask for input only in tools/call, resources/read and prompts/get.',
      ),
    };
  if (resultType === 'input_required' && !result.inputRequests && result.requestState === undefined)
    return {
      key: 'inputRequests',
      problem: msg('check.invalid-result.no-input-requests', '`result.inputRequests` is missing.'),
      fix: msg('check.invalid-result.no-input-requests-fix', 'Send `inputRequests`, `requestState` or both.'),
    };
  if (!['complete', 'input_required', 'task'].includes(resultType))
    return {
      key: 'resultType',
      problem: msg('check.invalid-result.unknown-result-type', '`result.resultType` has the unknown value {value}.', {
        value: quoted(resultType),
      }),
      fix: msg('check.invalid-result.unknown-result-type-fix', 'Use `complete` or `input_required`.'),
    };
  if (resultType !== 'complete' || !CACHEABLE.test(method)) return undefined;
  const fix = msg(
    'check.invalid-result.cache-fix',
    'Say how long the result may be cached. `"ttlMs":0,"cacheScope":"private"` is always safe.',
  );
  if (typeof ttlMs !== 'number' || ttlMs < 0)
    return {
      key: 'ttlMs',
      problem: msg('check.invalid-result.ttl', '`result.ttlMs` must be a number, 0 or more.'),
      fix,
    };
  if (cacheScope === 'public' || cacheScope === 'private') return undefined;
  return {
    key: 'cacheScope',
    problem: msg('check.invalid-result.cache-scope', '`result.cacheScope` must be "public" or "private".'),
    fix,
  };
}

function subjectAt({ request, message }: Placement, path: JsonPath): Subject | undefined {
  const kind = listKindOf(request?.message.method);
  if (!kind || typeof path[2] !== 'number') return undefined;
  const entry = asArray(asObject(message.result)[LISTS[kind].key])[path[2]];
  return { kind, id: asString(asObject(entry)[LISTS[kind].identifier]) ?? '' };
}

function checkWithSdk({ conversation, runJob, report }: RuleContext, placement: Placement, frame: Frame): void {
  const { message, request, row } = placement;
  const requestMethod = request?.message.method;
  const method =
    (requestMethod === 'tasks/result' ? conversation.rows.method(row) : (requestMethod ?? message.method)) ?? '';
  const modern = isModern(revisionOf(conversation, placement));
  runJob({ kind: 'message', text: message.text, method, modern }, frame.seq, (issues) => {
    const invalid = request
      ? invalidReply(method)
      : msg('check.invalid-result.message', 'The {method} message is not valid.', { method });
    const field = method === 'elicitation/create' && faultyFormField(issues);
    if (field) return report({ ...inMessage(placement, frame, field), ...formFieldProblem(invalid, field) });
    for (const { path, message: problem, lenient } of issues) {
      report({
        ...inMessage(placement, frame, path),
        ...(lenient && { severity: 'warning', source: SDK }),
        subject: subjectAt(placement, path),
        group: `${lenient ? 'sdk ' : ''}${method} ${path.filter((step) => typeof step === 'string').join('.')}`,
        message: sentences(invalid, problem, SDK_REJECTS),
        fix: problem.params?.actual === 'null' ? NO_NULLS : path.length === 1 && lenient ? MOVE_TO_META : CORRECT_FIELD,
      });
    }
  });
}

/** The path of the first invalid form field. The SDK's own issues would mislead: it only guesses the kind of field. */
const faultyFormField = (issues: Issue[]) =>
  issues.find(({ path }) => path[2] === 'properties' && path.length > 3)?.path.slice(0, 4);

const formFieldProblem = (invalid: Translatable, field: JsonPath) => ({
  group: 'question field',
  message: sentences(
    invalid,
    msg('check.invalid-result.field', 'A form cannot have the field at {path}.', { path: quotedPath(field) }),
  ),
  fix: msg(
    'check.invalid-result.field-fix',
    'A field is a string, a number, a boolean or a choice of strings. It cannot be an object, and no keyword in it can be null. In Python, use a default such as `str = ""` instead of `Optional`.',
  ),
});

/** Since 2026-07-28 the server's questions come inside a result. Each is checked as the request that it stands for. */
function checkQuestions({ runJob, report }: RuleContext, placement: Placement, frame: Frame): void {
  for (const { method, path } of serverRequestsIn(placement.message).slice(0, MAX_QUESTIONS)) {
    const invalid = msg('check.invalid-result.question', 'The question at {path} is not valid.', {
      path: quotedPath(path),
    });
    if (!QUESTIONS.includes(method)) {
      const fix = msg('check.invalid-result.question-fix', 'Its `method` must be one of {methods}.', {
        methods: QUESTIONS.join(', '),
      });
      report({ ...inMessage(placement, frame, [...path, 'method']), group: fix.code, message: invalid, fix });
      continue;
    }
    const text = objectText({
      method: JSON.stringify(method),
      params: sliceAt(placement.message.text, [...path, 'params']),
    });
    runJob({ kind: 'message', text, method, modern: true }, frame.seq, (issues) => {
      const field = faultyFormField(issues);
      if (field)
        return report({ ...inMessage(placement, frame, [...path, ...field]), ...formFieldProblem(invalid, field) });
      for (const { path: inner, message, lenient } of issues) {
        report({
          ...inMessage(placement, frame, [...path, ...inner]),
          ...(lenient && { severity: 'warning', source: SDK }),
          group: `${lenient ? 'sdk ' : ''}question ${method}`,
          message: sentences(invalid, message),
          fix: CORRECT_FIELD,
        });
      }
    });
  }
}

/** `scopes` holds the `cacheScope` of the first page of each list, from the last time that the list was read. */
function checkCacheScope(
  { report }: RuleContext,
  placement: Required<Placement>,
  frame: Frame,
  scopes: Map<string, string>,
): void {
  const { method = '', params } = placement.request.message;
  const scope = asString(asObject(placement.message.result).cacheScope);
  if (!listKindOf(method) || scope === undefined) return;
  const key = `${frame.scope} ${method}`;
  if (params.cursor === undefined) scopes.set(key, scope);
  const first = scopes.get(key) ?? scope;
  if (first === scope) return;
  report({
    ...inMessage(placement, frame, ['result', 'cacheScope']),
    group: 'page scope',
    source: spec('Caching', 'server/utilities/caching', MODERN_REVISION),
    message: msg(
      'check.invalid-result.page-scope',
      'A page of {method} has the `cacheScope` {scope}, but its first page had {first}.',
      { method, scope: quoted(scope), first: quoted(first) },
    ),
    fix: msg('check.invalid-result.page-scope-fix', 'Give every page of a list the same `cacheScope`.'),
  });
}

function checkReply(context: RuleContext, placement: Required<Placement>, frame: Frame): void {
  const { conversation, report } = context;
  const { message, request, verdict } = placement;
  const method = request.message.method ?? '';
  const revision = revisionOf(conversation, placement) ?? '';
  const result = asObject(message.result);
  if (verdict.fault) {
    // A fault with no path is an id of the wrong type, which `unknown-id` reports.
    if (verdict.fault.path.length === 0) return;
    const text = sentences(invalidReply(method), verdict.fault.message, SDK_REJECTS);
    report({ ...inMessage(placement, frame, verdict.fault.path), group: method, message: text, fix: CORRECT_FIELD });
    return;
  }
  const fault = isModern(revision) && modernFault(method, result);
  if (fault) {
    const { key, problem, fix } = fault;
    const text = sentences(
      invalidReply(method),
      problem,
      msg('check.invalid-result.revision', 'This is a rule of revision {revision}.', { revision }),
    );
    const source = spec('Schema Reference', 'schema', MODERN_REVISION);
    report({ ...inMessage(placement, frame, ['result', key]), group: fix.code, source, message: text, fix });
  }
  if (method === 'tools/call' && verdict.status !== 'pending' && result.content === undefined) {
    report({
      ...inMessage(placement, frame, ['result', 'content']),
      group: 'no content',
      message: sentences(
        invalidReply(method),
        msg(
          'check.invalid-result.no-content',
          '`result.content` is missing. A host built on the Python SDK will reject this.',
        ),
      ),
      fix: msg('check.invalid-result.no-content-fix', 'Always return `content`, as in `{json}`.', {
        json: '"content":[{"type":"text","text":"Done."}]',
      }),
    });
  }
  for (const [index, block] of asArray(result.content).entries()) {
    const { type } = asObject(block);
    const since = CONTENT_SINCE.get(type) ?? '';
    if (!revision || revision >= since) continue;
    report({
      ...inMessage(placement, frame, ['result', 'content', index, 'type']),
      group: 'newer content',
      message: msg(
        'check.invalid-result.newer-content',
        'The result has content of type {type}, which was added in {since}. The server agreed to use {revision}.',
        { type: String(type), since, revision },
      ),
      fix: msg('check.invalid-result.newer-content-fix', 'Send text instead when the client uses an older revision.'),
    });
  }
  if (verdict.status !== 'pending') checkWithSdk(context, placement, frame);
  else if (isModern(revision)) checkQuestions(context, placement, frame);
}

export const invalidResult: Rule = {
  id: 'invalid-result',
  severity: 'error',
  summary: msg(
    'check.invalid-result.summary',
    "A result, request or notification from the server does not match its revision's schema, or the TypeScript SDK's.",
  ),
  source: spec('Schema Reference', 'schema'),
  watch(context) {
    const checkedCounts = new Map<string, number>();
    const cacheScopes = new Map<string, string>();
    return {
      connect: () => checkedCounts.clear(),
      reply: (placement, frame) =>
        answersBadCursor(placement) || checkCacheScope(context, placement, frame, cacheScopes),
      serverMessage(placement, frame) {
        const { fault, method, kind, result } = placement.message;
        if (fault || isRefusedProbe(placement) || answersBadCursor(placement)) return;
        if (placement.request && result !== undefined) checkReply(context, placement as Required<Placement>, frame);
        if (method === undefined) return;
        const count = checkedCounts.get(method) ?? 0;
        if (kind === 'notification' && (count >= MAX_NOTIFICATIONS_PER_METHOD || checkedCounts.size > MAX_METHODS))
          return;
        if (kind === 'notification') checkedCounts.set(method, count + 1);
        checkWithSdk(context, placement, frame);
      },
    };
  },
  review({ conversation, report }) {
    for (const entry of conversation.catalog.entries('resources')) {
      if (!entry.id || URL.canParse(entry.id)) continue;
      if (/^[a-z][a-z\d+.-]*:/i.test(entry.id)) {
        report({
          ...inEntry('resources', entry, ['uri']),
          group: 'url',
          severity: 'warning',
          message: msg(
            'check.invalid-result.url',
            'The resource {uri} cannot be read as a URL. Hosts built on the Python SDK 1.x reject the whole list.',
            { uri: quoted(entry.id) },
          ),
          fix: msg(
            'check.invalid-result.url-fix',
            'What follows `//` is a host name, with no spaces, and only a port after a colon. Put the name in the path, as in `notes:///my%20note`.',
          ),
        });
        continue;
      }
      report({
        ...inEntry('resources', entry, ['uri']),
        group: 'uri',
        message: msg('check.invalid-result.uri', 'The resource {uri} has no scheme, so its `uri` is not a valid URI.', {
          uri: quoted(entry.id),
        }),
        fix: msg(
          'check.invalid-result.uri-fix',
          'Start it with a scheme, as in `file:///notes.txt` or `notes://today`. A scheme may have letters, digits and + . -',
        ),
      });
    }
  },
};
