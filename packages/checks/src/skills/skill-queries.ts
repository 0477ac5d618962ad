import { asString, clip, sliceAt } from '@mcp-inspect/json';
import type { Conversation, TraceView } from '@mcp-inspect/trace';
import { costQueries } from '../cost/cost-queries.ts';
import { estimateTokens } from '../cost/tokens.ts';
import { DIRECTORY_READ, type ManifestFile, pathInSkill, type Skill, totalSize, uriKey } from './skill.ts';
import { offersDirectories, SkillIndex } from './skill-index.ts';
import type { FileState, SkillCost, SkillDetail, SkillFileView, SkillSummary } from './skill-views.ts';

const MAX_DESCRIPTION = 2000;

function stateOf(index: SkillIndex, skill: Skill, file: ManifestFile): FileState {
  const check = index.checkOf(skill, file);
  if (check?.bytes === 'unreadable') return 'unreadable';
  if (check?.bytes === 'differ' || check?.frontMatter === 'differs') return 'differs';
  if (file.digest === undefined || file.size === undefined) return 'unverifiable';
  return check?.bytes === 'match' && check.frontMatter !== 'unknown' ? 'verified' : 'not-checked';
}

/** The files of the manifest, then those that only a directory read has shown. */
function filesOf(index: SkillIndex, skill: Skill): (ManifestFile & { state: FileState })[] {
  const others = index.discovered(skill).filter(({ uri, isFolder }) => !isFolder && !skill.files.has(uriKey(uri)));
  return [
    ...[...skill.files.values()].map((file) => ({
      ...file,
      size: file.size ?? index.checkOf(skill, file)?.size,
      state: stateOf(index, skill, file),
    })),
    ...others.map(({ uri }) => ({ uri, state: skill.isDynamic ? ('unverifiable' as const) : ('unlisted' as const) })),
  ];
}

/** The URIs of a skill's folder and of those in it, as far as they are known. */
export function foldersOf(index: SkillIndex, skill: Skill): string[] {
  const folders = new Map([[uriKey(skill.root), skill.root]]);
  for (const { uri } of skill.files.values()) {
    const parts = pathInSkill(skill.root, uri) ? uri.split('/').slice(0, -1) : [];
    for (const depth = skill.root.split('/').length; parts.length > depth; parts.pop())
      folders.set(uriKey(parts.join('/')), parts.join('/'));
  }
  for (const { uri, isFolder } of index.discovered(skill)) if (isFolder) folders.set(uriKey(uri), uri);
  return [...folders.values()];
}

function summarize(index: SkillIndex, skill: Skill, isListed: boolean, length?: number): SkillSummary {
  const { uri, frontmatter, isDynamic } = skill;
  const [name, description] = [asString(frontmatter.name), asString(frontmatter.description)];
  const states: SkillSummary['states'] = {};
  for (const { state } of filesOf(index, skill)) states[state] = (states[state] ?? 0) + 1;
  return {
    uri,
    name: name && clip(name),
    description: description && clip(description, length),
    isListed,
    isDynamic,
    states,
  };
}

export function skillSummaries(conversation: Conversation): SkillSummary[] {
  const index = SkillIndex.of(conversation);
  const listed = new Set(conversation.catalog.entries('skills').map(({ id }) => id));
  return [...index.skills.values()].map((skill) => summarize(index, skill, listed.has(skill.uri)));
}

export function skillDetail(conversation: Conversation, uri: string): SkillDetail | null {
  const index = SkillIndex.of(conversation);
  const skill = index.skills.get(uri);
  if (!skill) return null;
  const [first, ...files] = filesOf(index, skill).map(
    (file): SkillFileView => ({
      ...file,
      path: pathInSkill(skill.root, file.uri) ?? file.uri,
      row: index.rowOf('resources/read', file.uri),
    }),
  );
  const folders = (offersDirectories(conversation) ? foldersOf(index, skill) : []).map((folder) => ({
    uri: folder,
    path: `${pathInSkill(skill.root, folder) ?? '.'}/`,
    row: index.rowOf(DIRECTORY_READ, folder),
  }));
  return {
    ...summarize(index, skill, conversation.catalog.find('skills', uri) !== undefined, MAX_DESCRIPTION),
    frontmatter: sliceAt(skill.text, ['frontmatter']),
    files: first ? [first, ...[...files, ...folders].sort((a, b) => (a.path < b.path ? -1 : 1))] : [],
    getRow: index.rowOf('skills/get', uri),
  };
}

const alwaysLoaded = ({ frontmatter: { name, description } }: Skill) =>
  `${asString(name) ?? ''}\n${asString(description) ?? ''}`;

/** The tokens of every listed skill's name and description. */
export async function skillsCost({ conversation }: TraceView): Promise<number> {
  const { skills } = SkillIndex.of(conversation);
  const listed = conversation.catalog.entries('skills').flatMap(({ id }) => skills.get(id) ?? []);
  return (await estimateTokens(listed.map(alwaysLoaded))).reduce((sum, count) => sum + count, 0);
}

export async function skillCost(view: TraceView, { uri }: { uri: string }): Promise<SkillCost | null> {
  const index = SkillIndex.of(view.conversation);
  const skill = index.skills.get(uri);
  if (!skill) return null;
  const files = filesOf(index, skill).filter(({ state }) => state !== 'unlisted');
  const [always = 0] = await estimateTokens([alwaysLoaded(skill)]);
  const counts: (number | undefined)[] = [];
  for (const file of files) {
    const row = file.state === 'not-checked' ? undefined : index.rowOf('resources/read', file.uri);
    const cost = row ? await costQueries.resultCost(view, { row }) : null;
    counts.push(cost?.uncounted === 0 ? cost.tokens : undefined);
  }
  const [onUse, ...rest] = counts;
  const counted = rest.filter((count) => count !== undefined);
  const tokens = counted.reduce((sum, count) => sum + count, 0);
  return {
    always,
    onUse,
    others: { files: rest.length, bytes: totalSize(files.slice(1)), counted: counted.length, tokens },
  };
}
