// Where in a frame something stands, in the form that a report wants.
import type { JsonPath } from '@mcp-inspect/json/path';
import { asObject, type PlainObject } from '@mcp-inspect/json/plain';
import { statedRevision } from '@mcp-inspect/protocol/message';
import { isModern, LATEST_LEGACY_REVISION, LISTS, type ListKind } from '@mcp-inspect/protocol/spec';
import { type Subschema, subschemas } from '@mcp-inspect/schema/subschemas';
import type { CatalogEntry } from '@mcp-inspect/trace/catalog';
import type { Conversation } from '@mcp-inspect/trace/conversation';
import type { Placement } from '@mcp-inspect/trace/log/exchanges';
import type { Subject } from './finding.ts';
import type { Frame, Report, RuleContext } from './rule.ts';
import { quoted } from './wording.ts';

type Place = Pick<Report, 'seq' | 'row' | 'path' | 'subject'>;

export function inMessage({ message, row }: Placement, { seq }: Frame, path: JsonPath = []): Place {
  return { seq, row, path: message.member === undefined ? path : [message.member, ...path] };
}

export function inEntry(kind: ListKind, { id, seq, index }: CatalogEntry, path: JsonPath = []): Place {
  return { seq, subject: { kind, id }, path: ['result', LISTS[kind].key, index, ...path] };
}

/** A request of 2026-07-28 states its own revision, even before the two sides have agreed. */
export function revisionOf({ connection }: Conversation, { request }: Placement): string | undefined {
  const stated = request && statedRevision(request.message);
  // Hosts of both eras may share a tap, and one whose requests state nothing is of the older.
  const isOlderHost = connection.tapped && request !== undefined && isModern(connection.revision);
  return stated ?? (isOlderHost ? LATEST_LEGACY_REVISION : connection.revision);
}

/** Whatever a server of the old era says to `server/discover` is no fault. */
export const isRefusedProbe = ({ request, verdict }: Placement): boolean =>
  request?.event.probe === true && verdict?.status !== 'ok';

export interface ToolResult {
  subject: Subject;
  result: PlainObject;
  /** In the message. It is deeper when the result comes inside a task. */
  path: JsonPath;
  definition?: CatalogEntry;
}

/** The result that a reply gives a tool's call, if it ends one well. */
export function toolResultOf(
  { rows, catalog }: Conversation,
  { message, row, verdict }: Required<Placement>,
): ToolResult | undefined {
  if (verdict.status !== 'ok' || rows.method(row) !== 'tools/call') return undefined;
  const id = rows.name(row) ?? '';
  const result = asObject(verdict.path.length > 1 ? asObject(message.result).result : message.result);
  return { subject: { kind: 'tools', id }, result, path: verdict.path, definition: catalog.find('tools', id) };
}

export interface ToolUnderReview extends CatalogEntry {
  /** `The tool "name"`, to begin a message. */
  label: string;
  input: PlainObject;
  report(path: JsonPath, report: Omit<Report, keyof Place>): void;
}

/** Makes a rule's `review` from a function of one tool. */
export const eachTool =
  (review: (tool: ToolUnderReview, context: RuleContext) => void) =>
  (context: RuleContext): void => {
    for (const entry of context.conversation.catalog.entries('tools')) {
      const { id, text, value, seq, index } = entry;
      const report: ToolUnderReview['report'] = (path, said) =>
        context.report({ ...inEntry('tools', entry, path), ...said });
      const label = `The tool ${quoted(id)}`;
      review({ id, text, value, seq, index, label, input: asObject(value.inputSchema), report }, context);
    }
  };

const walked = new WeakMap<PlainObject, Subschema[]>();

/** Several rules look at every part of a schema, and one walk serves them all. */
export function partsOf(schema: PlainObject): Subschema[] {
  const parts = walked.get(schema) ?? subschemas(schema);
  walked.set(schema, parts);
  return parts;
}
