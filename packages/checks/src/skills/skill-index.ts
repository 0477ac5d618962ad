import { asObject, asString, type PlainObject, sliceAt } from '@mcp-inspect/json';
import { declaresList, listCapability } from '@mcp-inspect/protocol';
import type { CatalogEntry, Conversation, Placement } from '@mcp-inspect/trace';
import { DIRECTORY_READ, type ManifestFile, pathInSkill, readSkill, type Skill, uriKey } from './skill.ts';

export const SKILL_METHODS = ['resources/read', 'skills/get', DIRECTORY_READ] as const;
export type SkillMethod = (typeof SKILL_METHODS)[number];

/** What the latest read of a skill's file showed. */
export interface FileCheck {
  /** `basisOf` the file when it was read. */
  basis: string;
  bytes: 'match' | 'differ' | 'unreadable' | 'unknown';
  size?: number;
  /** Only for SKILL.md. It is `unknown` until the worker has answered. */
  frontMatter?: 'match' | 'differs' | 'unknown';
}

/** What a file is compared with. A check says nothing once the entry has changed in this. */
export const basisOf = (skill: Skill, { uri, digest, size }: ManifestFile): string =>
  `${digest} ${size} ${uriKey(uri) === uriKey(skill.uri) ? sliceAt(skill.text, ['frontmatter']) : ''}`;

const indexes = new WeakMap<Conversation, SkillIndex>();
const listedSkills = new WeakMap<CatalogEntry, Skill>();

/** What is known about one connection. A restarted server may serve other files. */
const newConnection = (count: number) => ({
  count,
  /** Entries from `skills/get`. */
  fetched: new Map<string, { skill: Skill; seq: number }>(),
  checks: new Map<string, FileCheck>(),
  rows: new Map<string, number>(),
  /** What directory reads have shown, by the skill's URI and then by `uriKey`. */
  discovered: new Map<string, Map<string, { uri: string; isFolder: boolean }>>(),
});

/** The skills of a conversation, and what reading their files has shown. The rules for skills fill it. */
export class SkillIndex {
  /** The requests about skills in any connection. */
  private readonly asked = new Map<string, { method: SkillMethod; uri: string }>();
  private known = newConnection(0);
  private held?: { version: string; skills: Map<string, Skill> };
  private fetches = 0;

  private constructor(private readonly conversation: Conversation) {}

  static of(conversation: Conversation): SkillIndex {
    const index = indexes.get(conversation) ?? new SkillIndex(conversation);
    indexes.set(conversation, index);
    return index;
  }

  private get current() {
    const { count } = this.conversation.connection;
    if (this.known.count !== count) this.known = newConnection(count);
    return this.known;
  }

  /** The latest entry of each skill, by its URI, whether it was listed or fetched. */
  get skills(): Map<string, Skill> {
    const { catalog } = this.conversation;
    const { count, fetched } = this.current;
    const version = `${count} ${catalog.version} ${this.fetches}`;
    if (this.held?.version === version) return this.held.skills;
    const skills = new Map<string, Skill>();
    for (const entry of catalog.entries('skills')) {
      const listed = listedSkills.get(entry) ?? readSkill(entry.value, entry.text);
      listedSkills.set(entry, listed);
      const later = fetched.get(entry.id);
      if (!skills.has(entry.id)) skills.set(entry.id, later && later.seq > entry.seq ? later.skill : listed);
    }
    for (const [uri, { skill }] of fetched) if (!skills.has(uri)) skills.set(uri, skill);
    this.held = { version, skills };
    return skills;
  }

  /** The method and URI of a request that may be about a skill. */
  subjectOf({ method, params }: Placement['message']): { method: SkillMethod; uri: string } | undefined {
    const known = SKILL_METHODS.find((each) => each === method);
    const uri = known && asString(params.uri);
    const hasSkills = uri && declaresList(this.conversation.connection.serverCapabilities, 'skills');
    return known && uri && hasSkills ? { method: known, uri } : undefined;
  }

  /** The skills that a file or folder belongs to. With nested skills there are several. */
  owners(uri: string): Skill[] {
    const key = uriKey(uri);
    return [...this.skills.values()].filter(
      ({ files, root }) => files.has(key) || uriKey(root) === key || pathInSkill(root, uri) !== undefined,
    );
  }

  addRequest({ message, row }: Placement): void {
    const subject = this.subjectOf(message);
    if (!subject || (subject.method !== 'skills/get' && this.owners(subject.uri).length === 0)) return;
    const key = `${subject.method} ${uriKey(subject.uri)}`;
    this.current.rows.set(key, row);
    this.asked.set(key, subject);
  }

  /** In the order in which they were first sent. */
  earlierRequests(): { method: SkillMethod; uri: string }[] {
    return [...this.asked.values()];
  }

  /** The log row of the latest such request in this connection. */
  rowOf(method: SkillMethod, uri: string): number | undefined {
    return this.current.rows.get(`${method} ${uriKey(uri)}`);
  }

  addFetched(value: PlainObject, text: string, seq: number): void {
    const skill = readSkill(value, text);
    this.current.fetched.set(skill.uri, { skill, seq });
    this.fetches++;
  }

  addDiscovered(skill: Skill, child: unknown): void {
    const { uri, mimeType } = asObject(child);
    if (typeof uri !== 'string' || pathInSkill(skill.root, uri) === undefined) return;
    const found = this.current.discovered.get(skill.uri) ?? new Map();
    this.current.discovered.set(skill.uri, found.set(uriKey(uri), { uri, isFolder: mimeType === 'inode/directory' }));
  }

  discovered(skill: Skill): { uri: string; isFolder: boolean }[] {
    return [...(this.current.discovered.get(skill.uri)?.values() ?? [])];
  }

  addCheck(skill: Skill, file: ManifestFile, check: FileCheck): void {
    this.current.checks.set(`${skill.uri}\0${uriKey(file.uri)}`, check);
  }

  checkOf(skill: Skill, file: ManifestFile): FileCheck | undefined {
    const check = this.current.checks.get(`${skill.uri}\0${uriKey(file.uri)}`);
    return check && check.basis === basisOf(skill, file) ? check : undefined;
  }
}

export const offersDirectories = ({ connection }: Conversation): boolean =>
  asObject(listCapability(connection.serverCapabilities, 'skills')).directoryRead === true;
