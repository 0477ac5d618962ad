// Helpers that give a report its location in a frame or in the catalog.
import type { JsonPath } from '@mcp-inspect/json';
import { asArray, asObject, asString, type PlainObject } from '@mcp-inspect/json';
import { isModern, LATEST_LEGACY_REVISION, LISTS, type ListKind, statedRevision } from '@mcp-inspect/protocol';
import { type Subschema, subschemas } from '@mcp-inspect/schema';
import type { CatalogEntry, Conversation, Placement } from '@mcp-inspect/trace';
import type { Subject } from './finding.ts';
import type { Frame, Report, RuleContext, Watcher } from './rule.ts';
import { quoted } from './wording.ts';

type ReportLocation = Pick<Report, 'seq' | 'row' | 'path' | 'subject'>;

export function inMessage({ message, row }: Placement, { seq }: Frame, path: JsonPath = []): ReportLocation {
  return { seq, row, path: message.member === undefined ? path : [message.member, ...path] };
}

export function inEntry(
  kind: ListKind,
  { id, seq, index, occurrence }: CatalogEntry,
  path: JsonPath = [],
): ReportLocation {
  return {
    seq,
    subject: { kind, id, ...(occurrence && { occurrence }) },
    path: ['result', LISTS[kind].key, index, ...path],
  };
}

/** A request of 2026-07-28 states its own revision, even before the two sides have agreed. */
export function revisionOf({ connection }: Conversation, { request }: Placement): string | undefined {
  const stated = request && statedRevision(request.message);
  // Old and new hosts may share a tap. A request that states no revision comes from an old host.
  const isOlderHost = connection.tapped && request !== undefined && isModern(connection.revision);
  return stated ?? (isOlderHost ? LATEST_LEGACY_REVISION : connection.revision);
}

/** A server older than 2026-07-28 may answer `server/discover` with any error. */
export const isRefusedProbe = ({ request, verdict }: Placement): boolean =>
  request?.event.probe === true && verdict?.status !== 'ok';

interface ToolResult {
  subject: Subject;
  result: PlainObject;
  /** The result's path in the message. It is longer when the result is inside a task. */
  path: JsonPath;
}

/** The tool's result, if this reply ends a tool call. */
function toolResultOf({ rows }: Conversation, { message, row, verdict }: Required<Placement>): ToolResult | undefined {
  if (rows.method(row) !== 'tools/call') return undefined;
  const id = rows.name(row) ?? '';
  const result = asObject(verdict.path.length > 1 ? asObject(message.result).result : message.result);
  return { subject: { kind: 'tools', id }, result, path: verdict.path };
}

interface ResultUnderReview extends ToolResult, Pick<ToolUnderReview, 'label' | 'report'> {
  /** The whole message. */
  text: string;
  seq: number;
}

/** Makes a rule's `watch` that calls `review` for each tool result with `status`. Reported paths start at the result. */
export const eachToolResult =
  (review: (called: ResultUnderReview, context: RuleContext) => void, status: 'ok' | 'tool error' = 'ok') =>
  (context: RuleContext): Watcher => ({
    reply(placement, frame) {
      const called = placement.verdict.status === status && toolResultOf(context.conversation, placement);
      if (!called) return;
      const { subject, result, path } = called;
      const report: ToolUnderReview['report'] = (inner, details) =>
        context.report({ ...inMessage(placement, frame, [...path, ...inner]), subject, ...details });
      const { text } = placement.message;
      review({ subject, result, path, label: quoted(subject.id), text, seq: frame.seq, report }, context);
    },
  });

export const textBlocksOf = (result: PlainObject): string[] =>
  asArray(result.content).flatMap((block) => asString(asObject(block).text) ?? []);

export interface ToolUnderReview extends CatalogEntry {
  /** The tool's name in quotes, for messages. */
  label: string;
  input: PlainObject;
  report(path: JsonPath, report: Omit<Report, keyof ReportLocation>): void;
}

/** Makes a rule's `review` that calls the given function for each tool. */
export const eachTool =
  (review: (tool: ToolUnderReview, context: RuleContext) => void) =>
  (context: RuleContext): void => {
    for (const entry of context.conversation.catalog.entries('tools')) {
      const { id, text, value, seq, index } = entry;
      const report: ToolUnderReview['report'] = (path, details) =>
        context.report({ ...inEntry('tools', entry, path), ...details });
      const label = quoted(id);
      review({ id, text, value, seq, index, label, input: asObject(value.inputSchema), report }, context);
    }
  };

const subschemaCache = new WeakMap<PlainObject, Subschema[]>();

/** Cached, because several rules walk the same schema. */
export function subschemasOf(schema: PlainObject): Subschema[] {
  const parts = subschemaCache.get(schema) ?? subschemas(schema);
  subschemaCache.set(schema, parts);
  return parts;
}
