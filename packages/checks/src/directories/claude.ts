import { msg } from '@mcp-inspect/i18n';
import { asArray, asObject, asString } from '@mcp-inspect/json';
import type { Source } from '../finding.ts';
import { eachTool, subschemasOf } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { descriptionRule, readOnlyRule } from './shared.ts';

const MAX_NAME_LENGTH = 64;
const [SAFE_METHOD, UNSAFE_METHOD] = [/^(GET|HEAD|OPTIONS)$/i, /^(POST|PUT|PATCH|DELETE)$/i];

const source: Source = {
  title: msg('check.source.claude-directory', "Claude's connector review criteria, read in December 2026"),
  url: 'https://claude.com/docs/connectors/building/review-criteria',
};

const title: Rule = {
  id: 'claude-title',
  severity: 'error',
  summary: msg('check.claude-title.summary', 'A tool has no `title`, of its own or in its `annotations`.'),
  source,
  review: eachTool(({ label, value, report }) => {
    if ([value.title, asObject(value.annotations).title].some((text) => asString(text)?.trim())) return;
    report([], {
      message: msg('check.claude-title.message', "The tool {tool} has no `title`, which Claude's directory requires.", {
        tool: label,
      }),
      fix: msg('check.claude-title.fix', 'Give the tool a short `title` for people, such as "Create a task".'),
    });
  }),
};

const hints: Rule = {
  id: 'claude-hints',
  severity: 'error',
  summary: msg('check.claude-hints.summary', 'A tool has neither `readOnlyHint: true` nor a `destructiveHint`.'),
  source,
  review: eachTool(({ label, value, report }) => {
    const { readOnlyHint, destructiveHint } = asObject(value.annotations);
    if (readOnlyHint === true || typeof destructiveHint === 'boolean') return;
    report(value.annotations ? ['annotations'] : [], {
      message: msg(
        'check.claude-hints.message',
        "The tool {tool} has neither `readOnlyHint: true` nor a `destructiveHint`. Claude's directory requires one of them.",
        { tool: label },
      ),
      fix: msg(
        'check.claude-hints.fix',
        "In the tool's `annotations`, set `readOnlyHint` to true if it only reads, or `destructiveHint` to true if it changes or deletes data.",
      ),
    });
  }),
};

const nameLength: Rule = {
  id: 'claude-name-length',
  severity: 'error',
  summary: msg('check.claude-name-length.summary', "A tool's name has more than 64 characters."),
  source,
  review: eachTool(({ id, label, report }) => {
    const { length } = [...id];
    if (length <= MAX_NAME_LENGTH) return;
    report(['name'], {
      message: msg(
        'check.claude-name-length.message',
        "The name of the tool {tool} has {length, number} characters. Claude's directory allows {most, number}.",
        { tool: label, length, most: MAX_NAME_LENGTH },
      ),
      fix: msg('check.claude-name-length.fix', 'Shorten the name, and put the details in the description.'),
    });
  }),
};

const readAndWrite: Rule = {
  id: 'claude-read-and-write',
  severity: 'error',
  summary: msg(
    'check.claude-read-and-write.summary',
    'One tool offers both reading and writing HTTP methods as choices.',
  ),
  source,
  review: eachTool(({ label, input, report }) => {
    for (const { schema, path } of subschemasOf(input)) {
      const choices = asArray(schema.enum).map((choice) => asString(choice) ?? '');
      const [safe, unsafe] = [SAFE_METHOD, UNSAFE_METHOD].map((method) =>
        choices.find((choice) => method.test(choice)),
      );
      if (!safe || !unsafe) continue;
      report(['inputSchema', ...path, 'enum'], {
        message: msg(
          'check.claude-read-and-write.message',
          "The tool {tool} offers both {safe} and {unsafe}. Claude's directory rejects a tool that both reads and writes.",
          { tool: label, safe, unsafe },
        ),
        fix: msg(
          'check.claude-read-and-write.fix',
          'Split it into a tool that only reads, and one or more tools that write.',
        ),
      });
      return;
    }
  }),
};

export const claudeDirectory = {
  rules: [
    title,
    hints,
    nameLength,
    descriptionRule('claude-description', source),
    readAndWrite,
    readOnlyRule('claude-read-only', source),
  ],
  notCheckable: msg(
    'check.directory.claude.not-checkable',
    "Claude's reviewers also check what this cannot: that hints and descriptions are true, that no description steers Claude, that a tool for free-form queries names its API, that every tool works, and your privacy policy, documentation and test account.",
  ),
};
