// Sends the requests that verify skills. The rules judge the replies.
import {
  DIRECTORY_READ,
  foldersOf,
  offersDirectories,
  type Skill,
  SkillIndex,
  type SkillMethod,
} from '@mcp-inspect/checks';
import type { Session } from '@mcp-inspect/client';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import { asObject, asString } from '@mcp-inspect/json';
import { note } from '@mcp-inspect/trace';

const MAX_REQUESTS = 2000;
const MAX_BYTES = 64_000_000;
const MAX_DIRECTORY_PAGES = 100;

/** One run of requests, one at a time. It stops at a limit, at a request with no reply, or at a restart. */
export class SkillReader {
  /** Why the run stopped early. */
  stopped?: Translatable;
  /** Why a file was left out, although the run went on. */
  skipped?: Translatable;
  private requests = 0;
  private bytes = 0;
  private readonly index: SkillIndex;
  private readonly connection: number;

  constructor(
    private readonly session: Session,
    private readonly timeoutMs?: number,
  ) {
    this.index = SkillIndex.of(session.conversation);
    this.connection = session.conversation.connection.count;
  }

  /** Sends a request, and follows the pages of a directory. */
  async send(method: SkillMethod, uri: string, expectedBytes = 0): Promise<void> {
    const { session, timeoutMs } = this;
    if (this.bytes + expectedBytes > MAX_BYTES) {
      this.skipped = msg('skills.many-bytes', 'One run reads at most 64 MB.');
      return;
    }
    const cursors = new Set<string | undefined>();
    for (let cursor: string | undefined; !cursors.has(cursor); ) {
      cursors.add(cursor);
      this.stopped ??= this.reasonToStop(cursors.size);
      if (this.stopped) return;
      this.requests++;
      const { reply } = await session.call(method, JSON.stringify({ uri, cursor }), { timeoutMs }).done;
      this.bytes += Buffer.byteLength(reply?.text ?? '');
      if (!reply) this.stopped = msg('skills.no-reply', '`{method}` got no reply for {uri}.', { method, uri });
      if (method === DIRECTORY_READ) cursor = asString(asObject(reply?.result).nextCursor);
    }
  }

  /** Files that were not asked for yet come first, so that a second run goes on where a limit stopped the first. */
  async verify(skills: Skill[]): Promise<void> {
    const { index } = this;
    const files = skills.flatMap((skill) =>
      [...skill.files.values()].map((file) => ({ ...file, wasSent: !!index.rowOf('resources/read', file.uri) })),
    );
    files.sort((a, b) => Number(a.wasSent) - Number(b.wasSent));
    for (const [uri, size] of new Map(files.map(({ uri, size }) => [uri, size])))
      await this.send('resources/read', uri, size);
    if (offersDirectories(this.session.conversation)) await this.readFolders(skills);
    // Last, because hosts compare files with the listed entry, and this one replaces it.
    for (const { uri } of skills) await this.send('skills/get', uri);
  }

  private async readFolders(skills: Skill[]): Promise<void> {
    const done = new Set<string>();
    for (const skill of skills) {
      // A reply may name more folders.
      const next = () => foldersOf(this.index, skill).find((uri) => !done.has(uri));
      for (let uri = next(); uri !== undefined && !this.stopped; uri = next()) {
        done.add(uri);
        await this.send(DIRECTORY_READ, uri);
      }
    }
  }

  private reasonToStop(page: number): Translatable | undefined {
    const { isReady, conversation } = this.session;
    if (!isReady || conversation.connection.count !== this.connection)
      return msg('skills.disconnected', 'The connection ended.');
    if (page > MAX_DIRECTORY_PAGES) return msg('skills.many-pages', 'A folder has more than 100 pages.');
    if (this.requests >= MAX_REQUESTS) return msg('skills.many-requests', 'One run sends at most 2,000 requests.');
    return undefined;
  }
}

/** Verifies every skill, or one. Resolves with what was left out, if the run stopped early. */
export async function verifySkills(session: Session, { uri, timeoutMs }: { uri?: string; timeoutMs?: number }) {
  const index = SkillIndex.of(session.conversation);
  const skills = [...index.skills.values()].filter((skill) => skill.uri && (uri ?? skill.uri) === skill.uri);
  const reader = new SkillReader(session, timeoutMs);
  await reader.verify(skills);
  const reason = reader.stopped ?? reader.skipped;
  if (!reason) return undefined;
  const unread = skills.flatMap((skill) => [...skill.files.values()].filter((file) => !index.checkOf(skill, file)));
  const left = msg(
    'skills.left',
    '{count, plural, =0 {Every file was read, but not every folder and `skills/get` was checked.} one {# file was not checked.} other {# files were not checked.}}',
    { count: unread.length },
  );
  return sentences(msg('skills.stopped', 'The skills were verified only in part.'), reason, left);
}

/** For `check`: what was left out goes in the trace, and becomes a `not-checked` finding. */
export async function probeSkills(session: Session, timeoutMs: number): Promise<void> {
  const reason = await verifySkills(session, { timeoutMs });
  if (reason) session.recorder.record(note(msg('skills.unfinished', '{reason}', { reason })));
}

/** After a restart, reads again what was read before it. So a finding stays until its cause is gone. */
export async function rereadSkills(session: Session): Promise<void> {
  const index = SkillIndex.of(session.conversation);
  if (!session.conversation.catalog.lists.skills) return;
  const reader = new SkillReader(session);
  for (const { method, uri } of index.earlierRequests()) {
    const skills = index.owners(uri);
    const isKnown = skills.length > 0 && (method !== DIRECTORY_READ || offersDirectories(session.conversation));
    if ((isKnown || method === 'skills/get') && !index.rowOf(method, uri)) await reader.send(method, uri);
  }
}
