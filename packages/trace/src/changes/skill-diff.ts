import { msg } from '@mcp-inspect/i18n';
import { clip, itemsOf, membersOf, sliceAt, stringAt, typeOf } from '@mcp-inspect/json';
import { canonical, keywordDifference } from '@mcp-inspect/schema';
import type { Detail } from './catalog-diff.ts';

const filesOf = (manifest: string) => new Map(itemsOf(manifest).map((file) => [stringAt(file, ['uri']) ?? '', file]));

function changedKeys(old: Map<string, string>, now: Map<string, string>) {
  const keys = [...new Set([...old.keys(), ...now.keys()])].sort();
  return keys
    .map((key) => ({ key, before: old.get(key), after: now.get(key) }))
    .filter(({ before, after }) => !before || !after || canonical(before) !== canonical(after));
}

/** Names each file or front matter field that changed. Undefined for other members, and for malformed ones. */
export function compareSkillMember(member: string, before = '', after = ''): Detail[] | undefined {
  const areBoth = (type: string) => before && after && typeOf(before) === type && typeOf(after) === type;
  if (member === 'frontmatter' && areBoth('object')) {
    return changedKeys(new Map(membersOf(before)), new Map(membersOf(after))).map(({ key, ...values }) => {
      const { message } = keywordDifference('none', key, values.before, values.after);
      return { path: member, message, breaking: false, ...values };
    });
  }
  if (member !== 'resources' || !areBoth('array')) return undefined;
  return changedKeys(filesOf(before), filesOf(after)).map(({ key, before: was, after: is }) => {
    const message = msg(
      'diff.skill-file',
      '{change, select, added {{file} was added.} removed {{file} was removed.} other {{file} changed.}}',
      { change: !was ? 'added' : !is ? 'removed' : 'changed', file: clip(key) },
    );
    const detail = { path: member, message, breaking: false };
    if (!was || !is) return detail;
    const field = sliceAt(was, ['digest']) === sliceAt(is, ['digest']) ? [] : ['digest'];
    return { ...detail, before: sliceAt(was, field), after: sliceAt(is, field) };
  });
}
