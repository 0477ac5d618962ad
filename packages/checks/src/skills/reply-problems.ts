// Judges the replies about skills, and notes in the index what they showed.
import { msg } from '@mcp-inspect/i18n';
import { asArray, asObject, asString, isObject, sliceAt } from '@mcp-inspect/json';
import { MASK } from '@mcp-inspect/protocol';
import { canonical } from '@mcp-inspect/schema';
import { type Conversation, describeMessage, type Placement } from '@mcp-inspect/trace';
import { quoted } from '../wording.ts';
import { entryProblems } from './entry-problems.ts';
import { contentProblem, readContent } from './file-content.ts';
import { pathInSkill, readSkill, type Skill, type SkillProblem, uriKey } from './skill.ts';
import { basisOf, type FileCheck, offersDirectories, SkillIndex } from './skill-index.ts';

type Reply = Required<Placement>;

export interface Judged {
  /** `about` is the URI that tells this problem from others of its kind. */
  problems: (SkillProblem & { skill: string; about: string })[];
  /** A SKILL.md whose front matter is still to be compared. */
  frontMatter?: { skill: Skill; text: string; check: FileCheck };
}

const reasonOf = ({ message }: Reply) => quoted(describeMessage(message).english, 200);

const unlisted = (skill: Skill, uri: string) => ({
  rule: 'skill-manifest',
  skill: skill.uri,
  about: uri,
  message: msg(
    'check.skill.unlisted',
    'The server has {file}, but the manifest does not list it. A host will not read it.',
    {
      file: quoted(uri, 160),
    },
  ),
  fix: msg('check.skill.unlisted-fix', 'List every file of the folder in `resources`, also those of nested skills.'),
});

function judgeRead(index: SkillIndex, reply: Reply, uri: string): Judged {
  const judged: Judged = { problems: [] };
  const owners = index.owners(uri);
  const content = owners.length > 0 ? readContent(reply.message.result, uri) : undefined;
  // An export replaces secrets, so the bytes are no longer those that the server sent.
  const mayBeMasked = content?.isText && content.sent.includes(MASK);
  for (const skill of owners) {
    const file = skill.files.get(uriKey(uri));
    if (!file) {
      if (content && !skill.isDynamic && pathInSkill(skill.root, uri)) judged.problems.push(unlisted(skill, uri));
      continue;
    }
    const check: FileCheck = { basis: basisOf(skill, file), bytes: 'unknown', size: content?.bytes.length };
    const at = { skill: skill.uri, about: uri };
    index.addCheck(skill, file, check);
    if (!content) {
      check.bytes = 'unreadable';
      const params = { file: quoted(uri, 160), reason: reasonOf(reply) };
      judged.problems.push({
        ...at,
        rule: 'skill-unreadable',
        message:
          reply.message.error === undefined
            ? msg('check.skill.no-content', 'The reply for {file} has no `text` or `blob`.', { file: params.file })
            : msg('check.skill.read-failed', '{file} cannot be read: {reason}.', params),
        fix: msg(
          'check.skill.read-failed-fix',
          'Serve each file of the manifest through `resources/read`. If files changed while the server ran, restart it.',
        ),
      });
      continue;
    }
    const problem = contentProblem(content, file);
    if (problem && mayBeMasked) {
      judged.problems.push({
        ...at,
        rule: 'skill-file-differs',
        severity: 'hint',
        message: msg(
          'check.skill.masked',
          '{file} does not match the manifest, but it holds `[masked]`. An export may have hidden a secret in it, so it was not checked.',
          { file: quoted(uri, 160) },
        ),
        fix: msg('check.skill.masked-fix', 'Check the server itself, or the trace from before the export.'),
      });
      continue;
    }
    if (problem) judged.problems.push({ ...at, ...problem, path: ['contents'] });
    if (problem || (file.digest && file.size !== undefined)) check.bytes = problem ? 'differ' : 'match';
    if (uriKey(uri) !== uriKey(skill.uri)) continue;
    check.frontMatter = 'unknown';
    judged.frontMatter = { skill, text: content.bytes.toString(), check };
  }
  return judged;
}

/** The order of the files means nothing. */
const contentOf = ({ text, files, isDynamic }: Skill) =>
  `${canonical(sliceAt(text, ['frontmatter']) ?? 'null')} ${isDynamic} ${[...files].map(([key, { digest, size }]) => `${key} ${digest} ${size}`).sort()}`;

function judgeGet(index: SkillIndex, reply: Reply, uri: string, seq: number, { catalog }: Conversation): Judged {
  const { skill: value } = asObject(reply.message.result);
  const listed = catalog.find('skills', uri);
  const at = { rule: 'skill-get', skill: uri, about: uri };
  if (!isObject(value) || uriKey(asString(value.uri) ?? '') !== uriKey(uri)) {
    const isError = reply.message.error !== undefined;
    // An error is the right answer for a URI that is no skill.
    if (isError && !listed) return { problems: [] };
    const message = isError
      ? msg('check.skill.get-failed', 'It is listed, but `skills/get` fails: {reason}.', { reason: reasonOf(reply) })
      : msg('check.skill.get-other', 'The result of `skills/get` has no `skill` with this `uri`.');
    const fix = msg('check.skill.get-fix', 'Answer `skills/get` with the same entry as in `skills/list`, in `skill`.');
    return { problems: [{ ...at, message, fix }] };
  }
  const text = sliceAt(reply.message.text, ['result', 'skill']) ?? '{}';
  index.addFetched(value, text, seq);
  // The faults of a listed entry are reported for the list.
  if (listed && contentOf(readSkill(listed.value, listed.text)) === contentOf(readSkill(value, text)))
    return { problems: [] };
  const problems: Judged['problems'] = entryProblems(value).map((problem) => ({
    ...at,
    ...problem,
    path: ['skill', ...(problem.path ?? [])],
  }));
  if (listed)
    problems.push({
      ...at,
      severity: 'warning',
      path: ['skill'],
      message: msg('check.skill.get-differs', '`skills/get` and `skills/list` give different files or front matter.'),
      fix: msg('check.skill.get-differs-fix', 'If the skill did not change in between, build both from the same data.'),
    });
  return { problems };
}

function judgeDirectory(index: SkillIndex, reply: Reply, uri: string, conversation: Conversation): Judged {
  const { resources } = asObject(reply.message.result);
  const problems: Judged['problems'] = [];
  for (const skill of index.owners(uri)) {
    const isFolder = [...skill.files.values()].some((file) => pathInSkill(uri, file.uri));
    if (!Array.isArray(resources) && isFolder && offersDirectories(conversation))
      problems.push({
        rule: 'skill-unreadable',
        skill: skill.uri,
        about: uri,
        message: msg(
          'check.skill.directory-failed',
          '`resources/directory/read` gives no list for {folder}: {reason}.',
          {
            folder: quoted(uri, 160),
            reason: reasonOf(reply),
          },
        ),
        fix: msg(
          'check.skill.directory-failed-fix',
          'Answer it for every folder of a skill, or remove `directoryRead` from the capabilities.',
        ),
      });
    for (const [at, child] of asArray(resources).map(asObject).entries()) {
      index.addDiscovered(skill, child);
      const file = asString(child.uri) ?? '';
      if (skill.isDynamic || child.mimeType === 'inode/directory' || !pathInSkill(skill.root, file)) continue;
      if (!skill.files.has(uriKey(file))) problems.push({ ...unlisted(skill, file), path: ['resources', at] });
    }
  }
  return { problems };
}

const judgedReplies = new WeakMap<Placement, Judged>();

/** Judges a reply once, however many rules ask. */
export function judgeSkillReply(conversation: Conversation, reply: Reply, seq: number): Judged | undefined {
  const index = SkillIndex.of(conversation);
  const subject = index.subjectOf(reply.request.message);
  if (!subject || reply.verdict.status === 'pending') return undefined;
  const { method, uri } = subject;
  let judged = judgedReplies.get(reply);
  if (method === 'resources/read') judged ??= judgeRead(index, reply, uri);
  else if (method === 'skills/get') judged ??= judgeGet(index, reply, uri, seq, conversation);
  else judged ??= judgeDirectory(index, reply, uri, conversation);
  judgedReplies.set(reply, judged);
  return judged;
}
