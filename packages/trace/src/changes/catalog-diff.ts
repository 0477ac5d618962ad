import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { itemsOf, membersOf } from '@mcp-inspect/json';
import { LIST_KINDS, type ListKind } from '@mcp-inspect/protocol';
import {
  canonical,
  type Difference,
  diffSchemas,
  formatSteps,
  keywordDifference,
  schemaOfPrompt,
} from '@mcp-inspect/schema';
import type { Lists } from './catalog-history.ts';
import { compareSkillMember } from './skill-diff.ts';

export interface Detail {
  /** Such as `input.tags[]`; empty for the entry's own fields. */
  path: string;
  message: Translatable;
  breaking: boolean;
  /** Exact JSON. */
  before?: string;
  after?: string;
}

export interface EntryChange {
  kind: keyof Lists;
  /** Empty for the instructions. */
  id: string;
  change: 'added' | 'removed' | 'changed';
  breaking: boolean;
  details: Detail[];
}

const breakingFirst = (one: { breaking: boolean }, other: { breaking: boolean }) =>
  Number(other.breaking) - Number(one.breaking);

/** A change is breaking if an input accepts fewer values, or if an output changes other than by a new field. */
function detailsOf(root: string, differences: Difference[]): Detail[] {
  return differences.map(({ path, effect, isAddition, omitted: _, ...rest }) => ({
    path: formatSteps(root, path),
    breaking: effect !== 'none' && (root === 'output' || root === 'payload' ? !isAddition : effect !== 'wider'),
    ...rest,
  }));
}

const MAX_NAMED_ANNOTATIONS = 10;

/** Python servers write null for what they leave out. */
const fieldsOf = (text?: string) => new Map(membersOf(text).filter(([, value]) => value !== 'null'));

const taskSupport = (execution?: string) => new Map(membersOf(execution)).get('taskSupport');

/** One detail for all annotations, whose message names each hint that differs. */
function compareAnnotations(before?: string, after?: string): Detail[] {
  const whole = keywordDifference('none', 'annotations', before, after);
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  const messages = [...new Set([...old.keys(), ...now.keys()])]
    .filter((key) => canonical(old.get(key) ?? 'null') !== canonical(now.get(key) ?? 'null'))
    .slice(0, MAX_NAMED_ANNOTATIONS)
    .map((key) => keywordDifference('none', `annotations.${key}`, old.get(key), now.get(key)).message);
  const message = messages.length > 0 ? sentences(...messages) : whole.message;
  return detailsOf('', [{ ...whole, message }]);
}

function compareField(kind: ListKind, key: string, before?: string, after?: string): Detail[] {
  if ((kind === 'tools' || kind === 'events') && key === 'inputSchema')
    return detailsOf('input', diffSchemas(before ?? '{}', after ?? '{}'));
  if ((kind === 'tools' && key === 'outputSchema') || (kind === 'events' && key === 'payloadSchema')) {
    const root = kind === 'tools' ? 'output' : 'payload';
    if (before && after) return detailsOf(root, diffSchemas(before, after));
    const message = after
      ? msg('diff.output-schema-added', 'The schema was added.')
      : msg('diff.output-schema-removed', 'The schema was removed.');
    return [{ path: root, message, breaking: !after }];
  }
  if (kind === 'prompts' && key === 'arguments') {
    const schemaOf = (list = '[]') => schemaOfPrompt(`{"arguments":${list}}`);
    return detailsOf('arguments', diffSchemas(schemaOf(before), schemaOf(after)));
  }
  if (kind === 'events' && key === 'delivery') {
    const [old, now] = [itemsOf(before), itemsOf(after)];
    const losesMode = old.some((mode) => !now.includes(mode));
    if (!losesMode && now.every((mode) => old.includes(mode))) return [];
    return detailsOf('', [keywordDifference(losesMode ? 'both' : 'none', key, before, after)]);
  }
  const inSkill = kind === 'skills' && compareSkillMember(key, before, after);
  if (inSkill) return inSkill;
  if (key === 'annotations') return compareAnnotations(before, after);
  const needsTask = key === 'execution' && taskSupport(after) === '"required"' && taskSupport(before) !== '"required"';
  const breaks = needsTask || (key === 'mimeType' && before !== undefined);
  return detailsOf('', [keywordDifference(breaks ? 'both' : 'none', key, before, after)]);
}

interface DiffOptions {
  /** Also reports a field that was rewritten but accepts the same values. A model reads its text all the same. */
  withRewrites?: boolean;
}

function compareEntries(kind: ListKind, before: string, after: string, { withRewrites }: DiffOptions): Detail[] {
  if (before === after) return [];
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  const keys = [...new Set([...old.keys(), ...now.keys()])];
  const details = keys.flatMap((key) => {
    const [was, is] = [old.get(key), now.get(key)];
    if (was === is || (was && is && canonical(was) === canonical(is))) return [];
    const found = compareField(kind, key, was, is);
    return found.length === 0 && withRewrites ? detailsOf('', [keywordDifference('none', key, was, is)]) : found;
  });
  return details.sort(breakingFirst);
}

function compareInstructions(before?: string, after?: string): EntryChange[] {
  if (before === undefined || after === undefined || before === after) return [];
  const [old, now] = [before, after].map((text) => (text ? JSON.stringify(text) : undefined));
  const change = !old ? 'added' : !now ? 'removed' : 'changed';
  const message = msg(
    'diff.instructions',
    '{change, select, added {The text was added.} removed {The text was removed.} other {The text changed.}}',
    { change },
  );
  const details = [{ path: '', message, breaking: false, before: old, after: now }];
  return [{ kind: 'instructions', id: '', change, breaking: false, details }];
}

function byId(entries: Lists[ListKind] = []): Map<string, string[]> {
  const texts = new Map<string, string[]>();
  for (const { id, text } of entries) if (!texts.get(id)?.push(text)) texts.set(id, [text]);
  return texts;
}

/** Entries that share a name are compared in their order, since a host may use any of them. */
function compareNamesakes(kind: ListKind, before: string[], after: string[], options: DiffOptions): Detail[] {
  const details = before
    .flatMap((text, at) => compareEntries(kind, text, after[at] ?? text, options))
    .sort(breakingFirst);
  if (before.length === after.length) return details;
  const message = msg('diff.namesakes', 'The number of entries with this name changed from {before} to {after}.', {
    before: before.length,
    after: after.length,
  });
  return [...details, { path: '', message, breaking: false }];
}

/** Compares the lists and instructions that both sides have, in any order, and puts breaking changes first. */
export function diffCatalogs(before: Lists, after: Lists, options: DiffOptions = {}): EntryChange[] {
  const changes = LIST_KINDS.filter((kind) => before[kind] && after[kind]).flatMap((kind) => {
    const [old, now] = [byId(before[kind]), byId(after[kind])];
    return [...new Set([...old.keys(), ...now.keys()])].sort().flatMap((id): EntryChange[] => {
      const [was, is] = [old.get(id), now.get(id)];
      if (!was || !is) return [{ kind, id, change: is ? 'added' : 'removed', breaking: !is, details: [] }];
      const details = compareNamesakes(kind, was, is, options);
      const breaking = details.some((detail) => detail.breaking);
      return details.length > 0 ? [{ kind, id, change: 'changed', breaking, details }] : [];
    });
  });
  return [...changes, ...compareInstructions(before.instructions, after.instructions)].sort(breakingFirst);
}

/** "1 added, 2 changed; 1 breaking". */
export function summarizeChanges(changes: EntryChange[]): Translatable {
  if (changes.length === 0) return msg('changes.none', 'No changes');
  const count = (wanted: EntryChange['change']) => changes.filter(({ change }) => change === wanted).length;
  const [added, removed, changed] = [count('added'), count('removed'), count('changed')];
  const labels: (Translatable | false)[] = [
    added > 0 && msg('changes.added', '{count, number} added', { count: added }),
    removed > 0 && msg('changes.removed', '{count, number} removed', { count: removed }),
    changed > 0 && msg('changes.changed', '{count, number} changed', { count: changed }),
  ];
  const counts = labels
    .filter((label) => label !== false)
    .reduce((first, second) => msg('changes.list', '{first}, {second}', { first, second }));
  const breaking = changes.filter((change) => change.breaking).length;
  return msg('changes.summary', '{counts}; {breaking, plural, =0 {nothing breaking} other {# breaking}}', {
    counts,
    breaking,
  });
}
