import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { itemsOf } from '@mcp-inspect/json';
import { itemFieldAt, otherMemberOf, propertiesOf } from './children.ts';
import { branchesOf, type Field, keyword, rootField, stringKeyword } from './field.ts';

export interface Completion {
  /** Exact JSON. */
  label: string;
  detail?: Translatable;
  info?: string;
}

const MAX_FIELDS = 100;

function fieldsAt(schemaText: string, path: JsonPath): Field[] {
  const child = (field: Field, step: string | number) =>
    typeof step === 'number'
      ? itemFieldAt(field, step)
      : (propertiesOf(field).get(step)?.field ?? otherMemberOf(field));
  return path.reduce(
    (fields, step) => fields.flatMap((field) => branchesOf(child(field, step))).slice(0, MAX_FIELDS),
    branchesOf(rootField(schemaText)),
  );
}

const distinct = (all: Completion[]) => [...new Map(all.map((each) => [each.label, each])).values()];

function keyDetail(type: string | undefined, required: boolean): Translatable | undefined {
  if (!required) return type ? verbatim(type) : undefined;
  return type ? msg('completion.required-type', '{type}, required', { type }) : msg('completion.required', 'required');
}

/** The keys of the object at `path`. */
export const keyCompletions = (schemaText: string, path: JsonPath): Completion[] =>
  distinct(
    fieldsAt(schemaText, path)
      .flatMap((field) => [...propertiesOf(field)])
      .map(([name, { field, required }]) => ({
        label: JSON.stringify(name),
        detail: keyDetail(field.type, required),
        info: stringKeyword(field, 'description'),
      })),
  );

export const valueCompletions = (schemaText: string, path: JsonPath): Completion[] =>
  distinct(
    fieldsAt(schemaText, path).flatMap((field) => {
      const fallback = keyword(field, 'default');
      return [
        ...field.choices.map(({ text, title }) => ({ label: text, detail: title ? verbatim(title) : undefined })),
        ...itemsOf(keyword(field, 'examples')).map((label) => ({
          label,
          detail: msg('completion.example', 'example'),
        })),
        ...(field.nullable ? [{ label: 'null' }] : []),
        ...(fallback === undefined ? [] : [{ label: fallback, detail: msg('completion.default', 'default') }]),
      ];
    }),
  );
