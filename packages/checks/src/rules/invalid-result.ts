import type { JsonPath } from '@mcp-inspect/json/path';
import { asArray, asObject, asString, type PlainObject } from '@mcp-inspect/json/plain';
import { isModern, isRunMethod, LISTS, listKindOf, MODERN_REVISION } from '@mcp-inspect/protocol/spec';
import type { Placement } from '@mcp-inspect/trace/log/exchanges';
import type { Subject } from '../finding.ts';
import { inEntry, inMessage, isRefusedProbe, revisionOf } from '../places.ts';
import { answersBadCursor } from '../probes.ts';
import type { Frame, Rule, RuleContext } from '../rule.ts';
import { SDK, spec } from '../sources.ts';
import { at, quoted, SDK_REJECTS } from '../wording.ts';

const NOTIFICATIONS_JUDGED_PER_METHOD = 100;
const MAX_METHODS = 100;
const CACHEABLE = /^(server\/discover|resources\/read|(tools|prompts|resources(\/templates)?)\/list)$/;
const CONTENT_SINCE = new Map<unknown, string>([
  ['audio', '2025-03-26'],
  ['resource_link', '2025-06-18'],
]);
const NO_NULLS =
  'Leave out a member that has no value. Python: `model_dump(by_alias=True, exclude_none=True)`. Node: use `undefined`.';
const MEND =
  "Correct that member. The SDK's own types build it rightly: `mcp.types` in Python, the exported types in Node.";

type Fault = [path: JsonPath, problem: string, fix: string];

/** What 2026-07-28 asks of every result. The SDK's schemas let these pass, for the sake of older servers. */
function modernFault(method: string, result: PlainObject): Fault | undefined {
  const { resultType, ttlMs, cacheScope } = result;
  if (typeof resultType !== 'string')
    return [['resultType'], 'is missing', 'Add `"resultType":"complete"` to every result.'];
  if (resultType === 'input_required' && !isRunMethod(method))
    return [['resultType'], 'may not ask for input here', 'Ask only in tools/call, resources/read and prompts/get.'];
  if (resultType === 'input_required' && !result.inputRequests && result.requestState === undefined)
    return [['inputRequests'], 'is missing', 'Send `inputRequests`, `requestState` or both.'];
  if (!['complete', 'input_required', 'task'].includes(resultType))
    return [['resultType'], `is ${quoted(resultType)}, which is unknown`, 'Use `complete` or `input_required`.'];
  if (resultType !== 'complete' || !CACHEABLE.test(method)) return undefined;
  const fix = 'Say how long the result may be cached. `"ttlMs":0,"cacheScope":"private"` is always safe.';
  if (typeof ttlMs !== 'number' || ttlMs < 0) return [['ttlMs'], 'must be a number, 0 or more', fix];
  return cacheScope === 'public' || cacheScope === 'private'
    ? undefined
    : [['cacheScope'], 'must be "public" or "private"', fix];
}

function subjectAt({ request, message }: Placement, path: JsonPath): Subject | undefined {
  const kind = listKindOf(request?.message.method);
  if (!kind || typeof path[2] !== 'number') return undefined;
  const entry = asArray(asObject(message.result)[LISTS[kind].key])[path[2]];
  return { kind, id: asString(asObject(entry)[LISTS[kind].identifier]) ?? '' };
}

function askSdk({ conversation, ask, report }: RuleContext, placement: Placement, frame: Frame): void {
  const { message, request, row } = placement;
  const asked = request?.message.method;
  const method = asked === 'tasks/result' ? conversation.rows.method(row) : (asked ?? message.method);
  const modern = isModern(revisionOf(conversation, placement));
  ask({ kind: 'message', text: message.text, method: method ?? '', modern }, frame.seq, (issues) => {
    for (const { path, message: problem, lenient } of issues) {
      report({
        ...inMessage(placement, frame, path),
        ...(lenient && { severity: 'warning', source: SDK }),
        subject: subjectAt(placement, path),
        group: `${lenient ? 'sdk ' : ''}${method} ${path.filter((step) => typeof step === 'string').join('.')}`,
        message: `In ${request ? 'the reply to ' : ''}${method}, ${at(path)} ${problem}. ${SDK_REJECTS}`,
        fix: problem.endsWith('not null') ? NO_NULLS : path.length === 1 && lenient ? 'Move it into `_meta`.' : MEND,
      });
    }
  });
}

function judgeReply(context: RuleContext, placement: Required<Placement>, frame: Frame): void {
  const { conversation, report } = context;
  const { message, request, verdict } = placement;
  const method = request.message.method ?? '';
  const revision = revisionOf(conversation, placement) ?? '';
  const result = asObject(message.result);
  if (verdict.fault) {
    // A reply with its id in the wrong type has a fault with no path, and a rule of its own.
    if (verdict.fault.path.length === 0) return;
    const said = `In the reply to ${method}, ${verdict.fault.message}. ${SDK_REJECTS}`;
    report({ ...inMessage(placement, frame, verdict.fault.path), group: method, message: said, fix: MEND });
    return;
  }
  const [path, problem, fix] = (isModern(revision) && modernFault(method, result)) || [];
  if (path && fix) {
    const said = `In the reply to ${method}, ${at(['result', ...path])} ${problem}. That breaks ${revision}.`;
    const source = spec('Schema Reference', 'schema', MODERN_REVISION);
    report({ ...inMessage(placement, frame, ['result', ...path]), group: fix, source, message: said, fix });
  }
  for (const [index, block] of asArray(result.content).entries()) {
    const { type } = asObject(block);
    const since = CONTENT_SINCE.get(type) ?? '';
    if (!revision || revision >= since) continue;
    report({
      ...inMessage(placement, frame, ['result', 'content', index, 'type']),
      group: 'newer content',
      message: `The result has content of type ${type}, which came with ${since}. The server agreed to ${revision}.`,
      fix: 'For a client of an older revision, send text in its place.',
    });
  }
  if (verdict.status !== 'pending') askSdk(context, placement, frame);
}

export const invalidResult: Rule = {
  id: 'invalid-result',
  severity: 'error',
  summary:
    "A result, or what the server sends unasked, does not have its revision's shape. The TypeScript SDK's schemas judge too.",
  source: spec('Schema Reference', 'schema'),
  watch(context) {
    const judged = new Map<string, number>();
    return {
      connect: () => judged.clear(),
      serverMessage(placement, frame) {
        const { fault, method, kind, result } = placement.message;
        if (fault || isRefusedProbe(placement) || answersBadCursor(placement)) return;
        if (placement.request && result !== undefined) judgeReply(context, placement as Required<Placement>, frame);
        if (method === undefined) return;
        const count = judged.get(method) ?? 0;
        if (kind === 'notification' && (count >= NOTIFICATIONS_JUDGED_PER_METHOD || judged.size > MAX_METHODS)) return;
        if (kind === 'notification') judged.set(method, count + 1);
        askSdk(context, placement, frame);
      },
    };
  },
  review({ conversation, report }) {
    for (const entry of conversation.catalog.entries('resources')) {
      if (!entry.id || /^[a-z][a-z\d+.-]*:/i.test(entry.id)) continue;
      report({
        ...inEntry('resources', entry, ['uri']),
        group: 'uri',
        message: `The resource ${quoted(entry.id)} has no scheme, so its \`uri\` is not a URI.`,
        fix: 'Begin it with a scheme of letters, digits and + . -, as in `file:///notes.txt` or `notes://today`.',
      });
    }
  },
};
