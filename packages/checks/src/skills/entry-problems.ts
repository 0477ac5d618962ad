// What can be seen in a skill's entry, without reading a file.
import { msg } from '@mcp-inspect/i18n';
import { asString, isObject, type JsonPath, type PlainObject } from '@mcp-inspect/json';
import { quoted } from '../wording.ts';
import {
  pathInSkill,
  readManifestFile,
  readSkill,
  SKILL_LIMITS,
  SKILL_MD,
  type Skill,
  type SkillProblem,
  totalSize,
  uriKey,
} from './skill.ts';

type Problems = Generator<SkillProblem>;

const NAME = /^[\da-z]+(?:-[\da-z]+)*$/;
const hasSkillUri = ({ uri }: Skill) =>
  /^[a-z][\d+.a-z-]*:\/\/.*[^/]\/SKILL\.md$/is.test(uri) && uri.endsWith(SKILL_MD);

function* nameProblems(skill: Skill): Problems {
  const name = asString(skill.frontmatter.name);
  if (!name) return;
  const at = { rule: 'skill-name', path: ['frontmatter', 'name'] };
  if (name.length > SKILL_LIMITS.name || !NAME.test(name))
    yield {
      ...at,
      message: msg('check.skill.bad-name', '{name} is not a valid name.', { name: quoted(name) }),
      fix: msg(
        'check.skill.bad-name-fix',
        'Use up to 64 characters: `a` to `z`, digits, and single hyphens between them, as in `pdf-forms`. Give the folder the same name.',
      ),
    };
  const folder = uriKey(skill.root).split('/').at(-1) ?? '';
  if (hasSkillUri(skill) && folder !== name)
    yield {
      ...at,
      message: msg('check.skill.folder', 'Its name is {name}, but its folder is {folder}.', {
        name: quoted(name),
        folder: quoted(folder),
      }),
      fix: msg('check.skill.folder-fix', 'Rename the folder, or change `name` in SKILL.md, so that they are the same.'),
    };
}

function* fieldProblems({ frontmatter }: Skill): Problems {
  const at = (...path: JsonPath) => ({ rule: 'skill-fields', path: ['frontmatter', ...path] });
  for (const field of ['name', 'description', 'compatibility'] as const) {
    const value = frontmatter[field];
    if (field === 'compatibility' && value === undefined) continue;
    const [length, limit] = [[...(asString(value) ?? '')].length, SKILL_LIMITS[field]];
    if (!asString(value)?.trim())
      yield {
        ...at(field),
        message: msg('check.skill.no-field', '`{field}` is missing, empty or not a string.', { field }),
        fix: msg('check.skill.no-field-fix', 'Write `{field}` as text in the front matter of SKILL.md.', { field }),
      };
    else if (length > limit && field !== 'name')
      yield {
        ...at(field),
        message: msg(
          'check.skill.long-field',
          '`{field}` has {length, number} characters. The limit is {limit, number}.',
          {
            field,
            length,
            limit,
          },
        ),
        fix: msg('check.skill.long-field-fix', 'Shorten it, and move the details to the body of SKILL.md.'),
      };
  }
  const { metadata = {} } = frontmatter;
  if (!isObject(metadata) || Object.values(metadata).some((value) => typeof value !== 'string'))
    yield {
      ...at('metadata'),
      message: msg('check.skill.metadata', '`metadata` is not a map from strings to strings.'),
      fix: msg('check.skill.metadata-fix', 'Put each value in quotes, as in `version: "1.0"`.'),
    };
}

function* fileProblems(skill: Skill, resources: unknown[]): Problems {
  const seen = new Set<string>();
  for (const [index, { uri, digest, size }] of resources.map(readManifestFile).entries()) {
    const at = (member: string) => ({ rule: 'skill-manifest', path: ['resources', index, member] });
    const file = quoted(uri, 160);
    if (uri.includes('\\'))
      yield {
        ...at('uri'),
        message: msg('check.skill.backslash', '{file} has a backslash.', { file }),
        fix: msg(
          'check.skill.backslash-fix',
          'Join the parts with `/`, also on Windows. In Python, use `path.as_posix()`.',
        ),
      };
    else if (hasSkillUri(skill) && pathInSkill(skill.root, uri) === undefined)
      yield {
        ...at('uri'),
        message: msg('check.skill.outside', '{file} is not a file in the folder of the skill.', { file }),
        fix: msg(
          'check.skill.outside-fix',
          'Give each file its full URI, which starts like that of SKILL.md and has no `..`. Move other files into the folder.',
        ),
      };
    if (uri && seen.has(uriKey(uri)))
      yield {
        ...at('uri'),
        message: msg('check.skill.twice', '{file} is listed more than once.', { file }),
        fix: msg('check.skill.twice-fix', 'List each file once in `resources`.'),
      };
    seen.add(uriKey(uri));
    if (digest === undefined)
      yield {
        ...at('digest'),
        message: msg('check.skill.bad-digest', '{file} has no valid `digest`.', { file }),
        fix: msg('check.skill.bad-digest-fix', 'Write `sha256:` and then 64 lowercase hexadecimal digits.'),
      };
    if (size === undefined)
      yield {
        ...at('size'),
        message: msg('check.skill.bad-size', '{file} has no valid `size`.', { file }),
        fix: msg('check.skill.bad-size-fix', 'Give the number of bytes in the file, as a whole number.'),
      };
  }
  if (skill.uri && !seen.has(uriKey(skill.uri)))
    yield {
      rule: 'skill-manifest',
      path: ['resources'],
      message: msg('check.skill.no-self', '`resources` does not list SKILL.md.'),
      fix: msg(
        'check.skill.no-self-fix',
        "Add an item with the skill's own `uri`, and the digest and size of SKILL.md.",
      ),
    };
}

function* sizeProblems(resources: unknown[]): Problems {
  const at = { rule: 'skill-too-large', path: ['resources'] };
  const fix = msg('check.skill.too-large-fix', 'Remove files that the model does not need, or split the skill.');
  const [count, bytes] = [resources.length, totalSize(resources.map(readManifestFile))];
  if (count > SKILL_LIMITS.files) {
    const message = msg('check.skill.many-files', 'It has {count, number} files. A host may refuse more than 512.', {
      count,
    });
    yield { ...at, message, fix };
  }
  if (bytes > SKILL_LIMITS.bytes) {
    const message = msg(
      'check.skill.many-bytes',
      'Its files hold {bytes, number} bytes. A host may refuse more than 16,777,216 (16 MiB).',
      { bytes },
    );
    yield { ...at, message, fix };
  }
}

function* allProblems(value: PlainObject): Problems {
  const skill = readSkill(value, '');
  if (!hasSkillUri(skill))
    yield {
      rule: 'skill-manifest',
      path: ['uri'],
      message: msg('check.skill.bad-uri', '`uri` is not the URI of a SKILL.md in a folder.'),
      fix: msg('check.skill.bad-uri-fix', 'Use the form `skill://NAME/SKILL.md`.'),
    };
  if (isObject(value.frontmatter)) {
    yield* nameProblems(skill);
    yield* fieldProblems(skill);
  } else
    yield {
      rule: 'skill-fields',
      path: ['frontmatter'],
      message: msg('check.skill.no-frontmatter', '`frontmatter` is missing or not an object.'),
      fix: msg('check.skill.no-frontmatter-fix', 'Send the YAML at the top of SKILL.md as an object in `frontmatter`.'),
    };
  if (Array.isArray(value.resources)) {
    yield* fileProblems(skill, value.resources);
    yield* sizeProblems(value.resources);
  } else if (skill.isDynamic)
    yield {
      rule: 'skill-dynamic',
      path: ['resources'],
      message: msg(
        'check.skill.dynamic',
        'It is dynamic, so its files cannot be verified. Some hosts will not load it.',
      ),
      fix: msg('check.skill.dynamic-fix', 'If the files do not change, list them with their digests in `resources`.'),
    };
  else
    yield {
      rule: 'skill-manifest',
      path: ['resources'],
      message: msg(
        'check.skill.no-manifest',
        '`resources` is neither a list nor "dynamic", so hosts will not load it.',
      ),
      fix: msg('check.skill.no-manifest-fix', 'List every file in `resources`, with its `uri`, `digest` and `size`.'),
    };
}

const known = new WeakMap<PlainObject, SkillProblem[]>();

/** Cached, because each rule takes its own part. */
export function entryProblems(value: PlainObject): SkillProblem[] {
  const problems = known.get(value) ?? [...allProblems(value)];
  known.set(value, problems);
  return problems;
}
