// A schema's fields as the lines of a list, for readers who have no form.
import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { compact } from '@mcp-inspect/json';
import { hasOtherMemberSchema, itemFieldsOf, keyFieldOf, otherMemberOf, propertiesOf } from './children.ts';
import { branchLabels, constraintsOf, typeName } from './describe.ts';
import { branchesOf, everyKeyword, type Field, keyword, rootField, stringKeyword } from './field.ts';

export interface OutlineLine {
  depth: number;
  /** A property's name, `[]` for the items of a list, `[0]` in a tuple, `*` for other keys, or `| LABEL` for a variant. */
  name: string;
  /** The type, or the allowed values as JSON, with `|` between alternatives. */
  type: string;
  required: boolean;
  notes: Translatable[];
  /** Exact JSON. */
  defaultValue?: string;
  description?: string;
}

export interface Outline {
  /** What holds for the whole value. */
  notes: Translatable[];
  lines: OutlineLine[];
  /** False if a limit left fields out. */
  isComplete: boolean;
}

interface Child {
  name: string;
  field: Field;
  required?: boolean;
  isVariant?: boolean;
}

const MAX_LINES = 5000;
const STRUCTURE = ['properties', 'required', 'items', 'prefixItems', 'additionalProperties', 'patternProperties'];
/** The form has no control for these, so a reader must be told that there is more. */
const CONDITIONS = ['if', 'not', 'dependentRequired', 'dependentSchemas', 'dependencies', 'contains'];

function typeText(field: Field, isVariant = false): string {
  const types = branchesOf(field).flatMap((branch) => {
    if (branch.kind !== 'choice' || (branch.type === 'boolean' && branch.choices.length > 1)) return typeName(branch);
    return branch.choices.map(({ text }) => text);
  });
  return [...new Set([...types, ...(field.nullable && !isVariant ? ['null'] : [])])].join(' | ');
}

function notesOf(field: Field): Translatable[] {
  const conditions = CONDITIONS.filter((name) => keyword(field, name)).join(', ');
  const key = keyword(field, 'propertyNames') ? keyFieldOf(field) : undefined;
  const keyRules = key?.kind === 'choice' ? [verbatim(typeText(key))] : key ? constraintsOf(key) : [];
  const counts = ['minProperties', 'maxProperties'].flatMap((name) => {
    const value = keyword(field, name);
    return value ? verbatim(`${name} ${value}`) : [];
  });
  return [
    ...constraintsOf(field),
    ...keyRules.map((rule) => msg('outline.keys', 'keys {rule}', { rule })),
    ...counts,
    ...(conditions ? [msg('outline.conditions', 'more rules in the schema under {conditions}', { conditions })] : []),
    ...(field.fault ? [field.fault] : []),
  ];
}

/** Whether the type in the parent's line says all that there is to say. */
const isPlain = (field: Field): boolean =>
  field.kind !== 'union' && field.kind !== 'array' && field.kind !== 'object' && notesOf(field).length === 0;

function childrenOf(field: Field): Child[] {
  if (field.kind === 'union') {
    const isPlainBranch = (branch: Field) =>
      isPlain(branch) && !keyword({ parts: branch.parts.slice(branch.branchStart) }, 'description');
    if (field.branches.every(isPlainBranch)) return [];
    const labels = branchLabels(field);
    return field.branches.map((branch, at) => ({ name: `| ${labels[at]}`, field: branch, isVariant: true }));
  }
  if (field.kind === 'array') {
    const { fixed, rest, maxItems } = itemFieldsOf(field);
    const positions = fixed.map((each, at) => ({ name: `[${at}]`, field: each }));
    const isInType =
      isPlain(rest) &&
      !rest.nullable &&
      !keyword(rest, 'description') &&
      (rest.kind !== 'choice' || rest.type === 'boolean');
    const hasRest = maxItems > fixed.length && (fixed.length > 0 ? rest.kind !== 'json' : !isInType);
    return hasRest ? [...positions, { name: '[]', field: rest }] : positions;
  }
  if (field.kind !== 'object') return [];
  const named = [...propertiesOf(field)].map(([name, property]) => ({ name, ...property }));
  const other = hasOtherMemberSchema(field) ? otherMemberOf(field) : undefined;
  return other && (other.kind !== 'json' || other.type) ? [...named, { name: '*', field: other }] : named;
}

/** Equal for two fields that have the same fields inside them. */
const structureOf = (field: Field): string =>
  JSON.stringify(
    branchesOf(field).map((branch) =>
      branch.kind === 'object' || branch.kind === 'array'
        ? STRUCTURE.map((name) => everyKeyword(branch, name))
        : [typeText(branch), notesOf(branch)],
    ),
  );

/** A structure is listed once and then named, so a schema that refers to itself has an end. */
export function outlineOf(schemaText: string, maxDepth: number): Outline {
  const root = rootField(schemaText);
  const outline: Outline = { notes: notesOf(root), lines: [], isComplete: true };
  const listed = new Map<string, string>([[structureOf(root), '']]);

  function add({ name, field, required = false, isVariant }: Child, parentPath: string, depth: number): void {
    if (outline.lines.length === MAX_LINES || depth >= maxDepth) {
      outline.isComplete = false;
      return;
    }
    const step = isVariant ? `(${name.slice(2)})` : name.startsWith('[') || !parentPath ? name : `.${name}`;
    const path = parentPath + step;
    const own = isVariant ? { parts: field.parts.slice(field.branchStart) } : field;
    const defaultValue = keyword(own, 'default');
    const notes = notesOf(field);
    outline.lines.push({
      depth,
      name,
      type: typeText(field, isVariant),
      required,
      notes,
      defaultValue: defaultValue && compact(defaultValue),
      description: stringKeyword(own, 'description'),
    });
    const children = childrenOf(field);
    if (children.length === 0) return;
    const structure = structureOf(field);
    const first = listed.get(structure);
    const isShort = children.length === 1 && children.every((child) => childrenOf(child.field).length === 0);
    if (first === '') notes.push(msg('outline.same-as-root', 'same fields as the top level'));
    else if (first !== undefined && !isShort)
      notes.push(msg('outline.same-as', 'same fields as {path}', { path: first }));
    else {
      if (depth + 1 < maxDepth) listed.set(structure, path);
      for (const child of children) add(child, path, depth + 1);
    }
  }

  for (const child of childrenOf(root)) add(child, '', 0);
  return outline;
}
