import { msg, type Translatable } from '@mcp-inspect/i18n';
import {
  arrayText,
  compact,
  describeSyntaxProblem,
  findSyntaxProblem,
  formatPath,
  indent,
  type JsonPath,
  objectText,
} from '@mcp-inspect/json';
import { itemFieldAt, itemFieldsOf } from './children.ts';
import { DRAFT_VERSION, type DraftNode, draftOf, type FormDraft, jsonNode } from './draft-node.ts';
import { type Field, rootField } from './field.ts';
import { entriesOf, isJson, viewOf } from './view.ts';

export type { FormDraft };

export const isJsonNumber = (text: string): boolean => /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/.test(text);

export interface SerializedNode {
  /** Undefined if the value is left out. With a problem it is not JSON, but holds everything that was typed. */
  text: string | undefined;
  problem?: Translatable;
}

export function writeNode(root: Field, rootNode: DraftNode | undefined, isRequired: boolean): SerializedNode {
  let problem: Translatable | undefined;

  function write(schema: Field, stored: DraftNode | undefined, required: boolean, path: JsonPath): string | undefined {
    if (stored?.kind === 'json') return writeJson(stored.text, path);
    const { field, node } = viewOf(schema, stored, required);
    switch (node.kind) {
      case 'absent':
        return undefined;
      case 'null':
        return 'null';
      case 'json':
        return writeJson(node.text, path);
      case 'string':
        return JSON.stringify(node.text);
      case 'number':
        if (node.text.trim() === '') return undefined;
        return isJsonNumber(node.text.trim()) ? node.text.trim() : JSON.stringify(node.text);
      case 'object':
        return objectText(
          entriesOf(field, node.members).map(
            (entry) => [entry.key, write(entry.field, entry.value, entry.required, [...path, entry.key])] as const,
          ),
        );
      case 'array': {
        const items = node.items.map((item, at) =>
          write(itemFieldAt(field, at), item ?? undefined, true, [...path, at]),
        );
        const gap = items.indexOf(undefined);
        const isTupleGap = gap >= 0 && gap < itemFieldsOf(field).fixed.length;
        const isFilledIn = (text: string | undefined, at: number) =>
          at > gap && text !== undefined && text !== write(itemFieldAt(field, at), undefined, true, [...path, at]);
        const wouldShiftItems = isTupleGap && items.some(isFilledIn);
        // A blank item ends the tuple if no later item is filled in.
        if (isTupleGap && !wouldShiftItems) items.length = gap;
        if (wouldShiftItems)
          problem ??= msg(
            'draft.blank-item',
            '{path} is blank. Fill it in, because leaving it out would move the items after it.',
            { path: formatPath([...path, gap]) },
          );
        return arrayText(
          wouldShiftItems ? items.map((item) => item ?? '') : items.filter((item) => item !== undefined),
        );
      }
    }
  }

  function writeJson(text: string, path: JsonPath): string | undefined {
    if (text.trim() === '') return undefined;
    const syntax = findSyntaxProblem(text);
    if (!syntax) return compact(text);
    const reason = describeSyntaxProblem(syntax);
    problem ??=
      path.length > 0
        ? msg('draft.field-not-json', '{path} is not JSON yet: {reason}.', { path: formatPath(path), reason })
        : msg('draft.not-json', 'This is not JSON yet: {reason}.', { reason });
    return text;
  }

  const text = write(root, rootNode, isRequired, []);
  return { text, problem };
}

export const NEWER_DRAFT = msg(
  'draft.newer-version',
  'These arguments were saved by a newer mcp-inspect. Update it, or reset the form.',
);
export const isNewerDraft = (draft: FormDraft | undefined): boolean => (draft?.version ?? 0) > DRAFT_VERSION;

/** The JSON that the form shows, on one line. An undefined draft is an untouched form. */
export function draftToJson(
  schemaText: string,
  draft: FormDraft | undefined,
): { text: string } | { problem: Translatable } {
  if (isNewerDraft(draft)) return { problem: NEWER_DRAFT };
  const { text = '{}', problem } = writeNode(rootField(schemaText), draft?.value, true);
  return problem === undefined ? { text } : { problem };
}

/** Accepts any text, even incomplete JSON. The schema is not needed yet: the text is split into fields on editing. */
export const draftFromJson = (_schemaText: string, jsonText: string): FormDraft =>
  draftOf(jsonNode(isJson(jsonText) ? indent(jsonText) : jsonText));

/** The text for the JSON editor: what was typed there, or else all that is in the fields. */
export function draftToEditorText(schemaText: string, draft: FormDraft | undefined): string {
  if (draft?.value.kind === 'json') return draft.value.text;
  const { text = '{}', problem } = writeNode(rootField(schemaText), draft?.value, true);
  return problem === undefined ? indent(text) : text;
}
