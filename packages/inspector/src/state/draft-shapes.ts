// The shapes of the stored drafts. The page trusts them, so a file is checked as it is read.
import type { DraftNode } from '@mcp-inspect/schema';
import * as v from 'valibot';
import { optionalText, text } from '../operations/inputs.ts';

const node: v.GenericSchema = v.lazy(() => anyNode);
const optionalNode = v.optional(node);
const nodes = v.array(v.nullable(node));
const NODES: Record<DraftNode['kind'], v.ObjectEntries> = {
  absent: { before: optionalNode },
  null: { before: optionalNode },
  string: { text },
  number: { text },
  json: { text },
  object: { members: v.array(v.object({ key: text, value: optionalNode })) },
  array: { items: nodes },
  union: { branch: v.number(), values: nodes },
};
const anyNode = v.variant(
  'kind',
  Object.entries(NODES).map(([kind, members]) => v.object({ ...members, kind: v.literal(kind) })),
);

/** A draft from a newer release is accepted here, because the form shows its own notice for it. */
const form = v.union([
  v.object({ version: v.literal(1), value: node }),
  v.object({ version: v.pipe(v.number(), v.minValue(2)), value: v.looseObject({}) }),
]);
const samplingReply = v.object({
  text,
  model: text,
  toolUses: v.array(v.object({ id: text, name: text, input: v.optional(form) })),
});
const attachment = v.object({
  session: optionalText,
  kind: v.picklist(['resource', 'prompt']),
  id: text,
  arguments: optionalText,
});

export const clientSettings = v.looseObject({
  name: text,
  version: text,
  capabilities: optionalText,
  apps: v.optional(v.boolean()),
  roots: v.array(v.object({ uri: text, name: optionalText })),
  logLevel: optionalText,
});

const evalCase = v.object({
  was: optionalText,
  source: optionalText,
  name: text,
  prompt: text,
  choice: v.picklist(['calls', 'none', 'any']),
  calls: v.array(v.object({ tool: text, arguments: optionalText })),
  never: v.array(text),
  answer: text,
  runs: text,
  percent: text,
});

const saveCallFields = v.object({
  name: text,
  outcome: v.picklist(['success', 'refusal', 'tool error', 'error']),
  contains: text,
  notContains: text,
  assertions: v.array(
    v.object({ pointer: text, kind: v.picklist(['length', 'absent', 'equals', 'pattern']), value: text }),
  ),
  session: optionalText,
});
const saveCall = v.object({
  of: text,
  form: v.optional(v.object({ fields: saveCallFields, checked: v.array(text) })),
  source: optionalText,
});

/** Schemas by the first word of a draft's key. */
const SHAPES = new Map<string, v.GenericSchema>([
  ['entry', v.object({ form: v.optional(form), meta: optionalText, extra: optionalText })],
  ['expansions', v.array(v.tuple([text, v.nullable(form)]))],
  ['exercise', v.object({ seed: optionalText, most: optionalText })],
  ['composer', text],
  ['save-call', saveCall],
  ['skill-uri', text],
  ['chat-message', v.object({ text, attachments: v.array(attachment) })],
  ['chat-settings', v.object({ system: optionalText, trustReadOnly: v.optional(v.boolean()), maxSteps: optionalText })],
  ['chat-tools', v.object({ without: v.array(text), allow: v.array(text) })],
  ['eval-case', evalCase],
  ['eval-descriptions', v.array(v.tuple([text, text]))],
  ['eval-options', v.object({ others: v.optional(v.array(v.looseObject({ model: text }))), runs: optionalText })],
  ['event-type', v.object({ form: v.optional(form), mode: optionalText, cursor: optionalText })],
  ['event-receiver', v.object({ port: optionalText, publicUrl: optionalText })],
  ['elicitation', form],
  ['view-tool', form],
  ['sampling', samplingReply],
  ['client-settings', v.object({ given: clientSettings, chosen: clientSettings })],
]);

/** A draft with an unknown key is accepted, because nothing in this release reads it. */
export const hasDraftShape = (key: string, value: unknown): boolean =>
  v.is(SHAPES.get(key.split(' ', 1)[0] ?? '') ?? v.unknown(), value);
