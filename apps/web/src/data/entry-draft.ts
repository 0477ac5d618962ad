import { t, translate } from '@mcp-inspect/i18n/translate';
import type { RequestDraft } from '@mcp-inspect/inspector/contract';
import {
  compact,
  describeSyntaxProblem,
  findSyntaxProblem,
  indent,
  membersOf,
  objectText,
  sliceAt,
} from '@mcp-inspect/json';
import { isCoreList, RUN_METHODS, SESSION_META } from '@mcp-inspect/protocol';
import {
  draftFromJson,
  draftToJson,
  expandTemplate,
  type FormDraft,
  schemaOfPrompt,
  schemaOfTemplate,
} from '@mcp-inspect/schema';
import type { EntryId } from './entry-id.ts';

/** What the user typed for one entry. This shape is stored on disk. */
export interface EntryDraft {
  form?: FormDraft;
  /** The JSON text of `_meta`. It may be incomplete while the user types. */
  meta?: string;
  /** A JSON object of further params, such as `task`. */
  extra?: string;
}

/** A template's recent URIs, each with its form values, which cannot be recovered from the URI. Stored on disk. */
export type Expansions = [uri: string, form: FormDraft | null][];

export type PreparedRequest =
  | { request: RequestDraft; args: string; problem?: undefined }
  | { request?: undefined; args?: undefined; problem: string };

export const draftKey = ({ kind, id, occurrence }: EntryId): string => `entry ${kind} ${occurrence} ${id}`;
export const expansionsKey = ({ id }: EntryId): string => `expansions ${id}`;

const ANY_OBJECT_SCHEMA = '{"type":"object"}';

/** The schema of an entry's arguments. A resource has no arguments. An unlisted entry accepts any object. */
export function schemaOf({ kind, id }: EntryId, definition: string | null): string | undefined {
  if (kind === 'resources') return undefined;
  if (kind === 'templates') return schemaOfTemplate(id);
  if (definition === null) return ANY_OBJECT_SCHEMA;
  return kind === 'prompts' ? schemaOfPrompt(definition) : (sliceAt(definition, ['inputSchema']) ?? ANY_OBJECT_SCHEMA);
}

export function prepareRequest(
  { kind, id }: EntryId,
  schema: string | undefined,
  draft: EntryDraft = {},
): PreparedRequest {
  if (!isCoreList(kind)) return { problem: t('This entry cannot be run.') };
  const args = schema === undefined ? { text: '{}' } : draftToJson(schema, draft.form);
  if ('problem' in args) return { problem: translate(args.problem) };
  const meta = draft.meta?.trim() || undefined;
  const syntaxProblem = meta && findSyntaxProblem(meta);
  if (syntaxProblem)
    return { problem: t('_meta is not JSON yet: {problem}.', { problem: describeSyntaxProblem(syntaxProblem) }) };
  const template = kind === 'templates' ? id : undefined;
  const subject: [string, string][] =
    RUN_METHODS[kind] === 'resources/read'
      ? [['uri', JSON.stringify(template === undefined ? id : expandTemplate(template, args.text))]]
      : [
          ['name', JSON.stringify(id)],
          ['arguments', args.text],
        ];
  const metaText = meta && compact(meta) !== '{}' ? compact(meta) : undefined;
  const params = objectText([...subject, ...membersOf(draft.extra), ['_meta', metaText]]);
  return { request: { method: RUN_METHODS[kind], params, template }, args: args.text };
}

/** The draft that sends these params again. */
export function draftOfParams(params: string | undefined): EntryDraft {
  const meta = membersOf(sliceAt(params, ['_meta'])).filter(([key]) => !SESSION_META.includes(key));
  const extra = membersOf(params).filter(([key]) => !['name', 'uri', 'arguments', '_meta'].includes(key));
  return {
    form: draftFromJson(ANY_OBJECT_SCHEMA, indent(sliceAt(params, ['arguments']) ?? '{}')),
    meta: meta.length > 0 ? indent(objectText(meta)) : undefined,
    extra: extra.length > 0 ? objectText(extra) : undefined,
  };
}
