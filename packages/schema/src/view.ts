// Decides what a field shows for a draft. The page and draftToJson both go through here, so they cannot disagree.
import { compact, itemsOf, membersOf, parsePlain, sliceAt, typeOf } from '@mcp-inspect/json';
import { expandsAutomatically, itemFieldsOf, otherMemberOf, propertiesOf } from './children.ts';
import { ABSENT, type DraftMember, type DraftNode, jsonNode } from './draft-node.ts';
import { type Choice, type Field, isContainer, keyword } from './field.ts';

export interface View {
  /** For a union, this is the selected branch. */
  field: Field;
  branch: number;
  node: Exclude<DraftNode, { kind: 'union' }>;
}

export const isJson = (text: string): boolean => parsePlain(text) !== undefined;

/** Strings are equal however they are escaped; numbers only digit for digit. */
export function choiceIndex(choices: Choice[], text: string): number {
  const normalize = (json: string) => (typeOf(json) === 'string' ? JSON.stringify(JSON.parse(json)) : compact(json));
  const wanted = isJson(text) ? normalize(text) : undefined;
  return choices.findIndex((choice) => normalize(choice.text) === wanted);
}

/** The value of a field that is present, with nothing typed into it. */
export function emptyNode(field: Field): DraftNode {
  if (field.kind === 'string') return { kind: 'string', text: '' };
  if (field.kind === 'object') return { kind: 'object', members: [] };
  if (field.kind === 'array') return { kind: 'array', items: itemFieldsOf(field).fixed.map(() => null) };
  if (field.kind === 'json') return field.type === 'object' ? jsonNode('{}') : ABSENT;
  const [only, second] = field.choices;
  if (field.kind === 'choice' && !second) return only ? jsonNode(only.text) : { kind: 'null' };
  return ABSENT;
}

export function fits(field: Field, text: string): boolean {
  if (field.kind === 'json') return field.type !== 'object' || typeOf(text) === 'object';
  return field.kind === 'choice' ? choiceIndex(field.choices, text) >= 0 : field.kind === typeOf(text);
}

/** How well a value suits a branch: by type, then by discriminator, then by the keys that it has. */
function suitability(field: Field, text: string): number {
  if (!fits(field, text)) return -Infinity;
  if (field.kind === 'json') return -0.5;
  if (field.kind === 'number') return field.type === 'integer' && !Number.isInteger(Number(text)) ? -0.25 : 0;
  if (field.kind !== 'object') return field.kind === 'choice' ? 1 : 0;
  let score = 0;
  for (const [name, { field: member, required }] of propertiesOf(field)) {
    const value = sliceAt(text, [name]);
    if (value === undefined) score -= required ? 1 : 0;
    else if (member.kind === 'choice') score += fits(member, value) ? 100 : -100;
    else score += 1;
  }
  return score;
}

/** A shallow JSON version of a node, with enough detail to choose a union's branch. */
function outline(node: DraftNode | undefined, depth = 0): string {
  if (node?.kind === 'json') return isJson(node.text) ? node.text : 'null';
  if (node?.kind === 'string') return JSON.stringify(node.text);
  if (node?.kind === 'object' && depth === 0)
    return `{${node.members.map(({ key, value }) => `${JSON.stringify(key)}:${outline(value, 1)}`)}}`;
  return node?.kind === 'number' ? '0' : node?.kind === 'array' ? '[]' : 'null';
}

function bestBranch(field: Field, node: DraftNode | undefined): number {
  const text = outline(node?.kind === 'absent' || node?.kind === 'null' ? node.before : node);
  const scores = field.branches.map((branch) => (text === 'null' ? 0 : suitability(branch, text)));
  return scores.indexOf(Math.max(...scores));
}

/** Turns one level of JSON into the field's own kind of node. What lies below stays exact text until it is edited. */
function expandJson(field: Field, node: View['node']): View['node'] {
  if (node.kind !== 'json' || node.pinned || field.kind === 'json' || !isJson(node.text)) return node;
  const { text } = node;
  if (typeOf(text) === 'null' && field.nullable) return { kind: 'null' };
  if (field.kind === 'choice' || !fits(field, text)) return node;
  if (field.kind === 'string') return { kind: 'string', text: JSON.parse(text) as string };
  if (field.kind === 'number') return { kind: 'number', text: text.trim() };
  if (field.kind === 'array') return { kind: 'array', items: itemsOf(text).map(jsonNode) };
  const members: DraftMember[] = membersOf(text).map(([key, value]) => ({ key, value: jsonNode(value) }));
  const given = new Set(members.map(({ key }) => key));
  for (const [key, { required }] of propertiesOf(field))
    if (required && !given.has(key)) members.push({ key, value: ABSENT });
  return { kind: 'object', members };
}

/** `stored` is undefined for an untouched field, which has a value only if it is required. */
export function viewOf(field: Field, stored: DraftNode | undefined, required: boolean): View {
  const picked = stored?.kind === 'union' ? stored : undefined;
  const fallback = required && !picked ? keyword(field, 'default') : undefined;
  const node = picked ? (picked.values[picked.branch] ?? undefined) : (stored ?? (fallback && jsonNode(fallback)));
  const given = node || undefined;
  const branch = picked && field.branches[picked.branch] ? picked.branch : Math.max(0, bestBranch(field, given));
  const shown = field.branches[branch] ?? field;
  const present = isContainer(shown) ? picked || (required && expandsAutomatically(shown)) : required;
  const value = (given ?? (present ? emptyNode(shown) : ABSENT)) as View['node'];
  return { field: shown, branch, node: expandJson(shown, value) };
}

/** The draft of a field after an edit of the branch in use, or after a switch to another branch. */
export function withBranchValue(field: Field, stored: DraftNode | undefined, branch: number, node?: DraftNode) {
  if (field.kind !== 'union') return node;
  const earlier = (index: number) =>
    stored?.kind === 'union' ? stored.values[index] : index === bestBranch(field, stored) ? stored : null;
  const values = field.branches.map((_, index) => (index === branch && node) || earlier(index) || null);
  return { kind: 'union', branch, values } satisfies DraftNode;
}

export interface Entry extends DraftMember {
  field: Field;
  required: boolean;
  /** Whether the schema names it. */
  declared: boolean;
}

/** An object's members in sending order. An untouched property follows the property declared just before it. */
export function entriesOf(field: Field, members: DraftMember[]): Entry[] {
  const properties = propertiesOf(field);
  const declaredEntries = new Map<string, Entry>();
  const entries = members.map((member): Entry => {
    const property = member.typedKey || declaredEntries.has(member.key) ? undefined : properties.get(member.key);
    if (!property) return { ...member, field: otherMemberOf(field), required: true, declared: false };
    const entry = { ...member, ...property, declared: true };
    declaredEntries.set(member.key, entry);
    return entry;
  });
  let next = 0;
  for (const [key, property] of properties) {
    const entry = declaredEntries.get(key);
    if (entry) next = entries.indexOf(entry) + 1;
    else entries.splice(next++, 0, { key, ...property, declared: true });
  }
  return entries;
}

export const objectNode = (entries: Entry[]): DraftNode => ({
  kind: 'object',
  members: entries
    .filter(({ declared, value }) => value !== undefined || !declared)
    .map(({ key, value, typedKey }) => ({ key, value, typedKey })),
});
