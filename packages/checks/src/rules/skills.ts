// The Skills extension: each entry, and each file that was read.
import { msg, sentences, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { declaresList } from '@mcp-inspect/protocol';
import type { Severity, Source } from '../finding.ts';
import { inEntry, inMessage } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { entryProblems } from '../skills/entry-problems.ts';
import { judgeSkillReply } from '../skills/reply-problems.ts';
import { SkillIndex } from '../skills/skill-index.ts';
import { quoted } from '../wording.ts';

const EXTENSION: Source = {
  title: verbatim('MCP Skills extension'),
  url: 'https://github.com/modelcontextprotocol/ext-skills/blob/main/specification/stable/skills.mdx',
};
const FORMAT: Source = { title: verbatim('Agent Skills'), url: 'https://agentskills.io/specification' };

const aboutSkill = (uri: string, message: Translatable) =>
  sentences(msg('check.skill.about', 'Skill {uri}:', { uri: quoted(uri, 160) }), message);

/** A rule that reports the problems with its id, in listed entries and in replies. */
const skillRule = (id: string, severity: Severity, summary: Translatable, source = EXTENSION): Rule => ({
  id,
  severity,
  summary,
  source,
  review({ conversation: { catalog }, report }) {
    for (const entry of catalog.entries('skills')) {
      for (const { rule, path, message, fix } of entryProblems(entry.value)) {
        if (rule !== id) continue;
        const group = `${message.code} ${message.params?.field ?? ''}`;
        report({ ...inEntry('skills', entry, path), group, message: aboutSkill(entry.id, message), fix });
      }
    }
  },
  watch: ({ conversation, report }) => ({
    reply(placement, frame) {
      for (const problem of judgeSkillReply(conversation, placement, frame.seq)?.problems ?? []) {
        const { rule, skill, about, path = [], message, fix } = problem;
        if (rule !== id) continue;
        report({
          ...inMessage(placement, frame, [...placement.verdict.path, ...path]),
          subject: { kind: 'skills', id: skill },
          group: `${fix.code} ${about}`,
          severity: problem.severity,
          message: message.params?.file || rule === 'skill-file-differs' ? message : aboutSkill(skill, message),
          fix,
        });
      }
    },
  }),
});

const frontMatter: Rule = {
  id: 'skill-front-matter',
  severity: 'error',
  summary: msg(
    'check.skill-front-matter.summary',
    "The front matter of SKILL.md is missing, is not valid YAML, or differs from the skill's entry.",
  ),
  source: EXTENSION,
  watch: ({ conversation, report, runJob }) => ({
    clientMessage: (placement) => SkillIndex.of(conversation).addRequest(placement),
    reply(placement, frame) {
      const read = judgeSkillReply(conversation, placement, frame.seq)?.frontMatter;
      if (!read) return;
      const { skill, text, check } = read;
      runJob(
        { kind: 'front-matter', text, entry: skill.text },
        frame.seq,
        (issues) => {
          check.frontMatter = 'differs';
          for (const { path, message } of issues) {
            const fix =
              path.length === 0
                ? msg(
                    'check.skill.yaml-fix',
                    'Start SKILL.md with `---`, then `name` and `description`, then `---`. Put a value in quotes if it has `: ` in it or starts with a symbol.',
                  )
                : msg(
                    'check.skill.front-matter-fix',
                    'A host will not load the skill. Parse the front matter with a YAML library, and send every field unchanged in `frontmatter`. Put dates, versions, `yes` and `no` in quotes.',
                  );
            report({
              ...inMessage(placement, frame, [...placement.verdict.path, 'contents']),
              subject: { kind: 'skills', id: skill.uri },
              group: `${fix.code} ${skill.uri}`,
              message: aboutSkill(skill.uri, message),
              fix,
            });
          }
        },
        () => {
          check.frontMatter = 'match';
        },
      );
    },
  }),
};

const withoutResources: Rule = {
  id: 'skills-without-resources',
  severity: 'error',
  summary: msg('check.skills-without-resources.summary', 'The server declares skills, but not `resources`.'),
  source: EXTENSION,
  watch: ({ conversation: { connection }, report }) => ({
    ready({ seq }) {
      const { serverCapabilities } = connection;
      if (!declaresList(serverCapabilities, 'skills') || declaresList(serverCapabilities, 'resources')) return;
      report({
        seq,
        message: msg(
          'check.skills-without-resources.message',
          'The server declares the Skills extension, but not `resources`. Hosts read the files of a skill as resources.',
        ),
        fix: msg('check.skills-without-resources.fix', 'Add `resources` to the capabilities.'),
      });
    },
  }),
};

/** What the TypeScript SDK prints for a skill that it leaves out. */
const SDK_SKIPPED =
  /^\[mcp-sdk\] skills: (.{1,500}?): (?:(.{1,2000}) \((?:skill skipped|skipped|dropped from skills\/list)\)|(did you mean SKILL\.md\?.*))$/;

const notListed: Rule = {
  id: 'skill-not-listed',
  severity: 'warning',
  summary: msg('check.skill-not-listed.summary', "The server's SDK left a skill out, or `skills/list` is empty."),
  source: EXTENSION,
  watch: ({ report }) => ({
    stderr({ seq, text }) {
      const [, path, reason, guess] = SDK_SKIPPED.exec(text) ?? [];
      if (!path) return;
      report({
        seq,
        group: path,
        message: msg('check.skill-not-listed.skipped', "The server's SDK left out {path}, and says: {reason}", {
          path: quoted(path, 160),
          reason: clip(reason ?? guess ?? '', 300),
        }),
        fix: msg(
          'check.skill-not-listed.skipped-fix',
          'Correct the file, and restart the server. If its first line looks like `---`, remove any space after it, and save it with LF or CRLF line endings.',
        ),
      });
    },
  }),
  review({ conversation: { catalog, rows }, report }) {
    const list = catalog.lists.skills;
    if (!list?.complete || list.entries.length > 0) return;
    report({
      seq: rows.last(list.row).seq,
      severity: 'hint',
      group: 'empty',
      message: msg('check.skill-not-listed.empty', 'The server declares the Skills extension, but lists no skill.'),
      fix: msg(
        'check.skill-not-listed.empty-fix',
        'That is allowed. If you expected one, check that it has a folder of its own with a SKILL.md, whose first line is exactly `---`.',
      ),
    });
  },
};

export const skillRules: Rule[] = [
  skillRule(
    'skill-name',
    'error',
    msg('check.skill-name.summary', "A skill's name is not valid, or is not the name of its folder."),
    FORMAT,
  ),
  skillRule(
    'skill-fields',
    'error',
    msg('check.skill-fields.summary', 'A field of the front matter is missing, too long or of the wrong type.'),
    FORMAT,
  ),
  skillRule(
    'skill-manifest',
    'error',
    msg(
      'check.skill-manifest.summary',
      'A manifest is malformed, leaves out a file, or lists one twice or outside the folder.',
    ),
  ),
  skillRule(
    'skill-file-differs',
    'error',
    msg('check.skill-file-differs.summary', "A file's SHA-256 or size is not the one in the manifest."),
  ),
  frontMatter,
  skillRule(
    'skill-unreadable',
    'error',
    msg('check.skill-unreadable.summary', 'A file or folder of a skill cannot be read.'),
  ),
  skillRule(
    'skill-get',
    'error',
    msg('check.skill-get.summary', '`skills/get` fails for a listed skill, or gives another entry.'),
  ),
  withoutResources,
  notListed,
  skillRule(
    'skill-too-large',
    'warning',
    msg('check.skill-too-large.summary', 'A skill has more than 512 files or 16 MiB.'),
  ),
  skillRule(
    'skill-dynamic',
    'hint',
    msg('check.skill-dynamic.summary', 'A skill has no manifest, so its files cannot be verified.'),
  ),
];
