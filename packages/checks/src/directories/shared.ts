// What both directories ask for. Each has its own rule, so that a finding cites the right source.
import { msg } from '@mcp-inspect/i18n';
import { asObject, asString } from '@mcp-inspect/json';
import type { Source } from '../finding.ts';
import { eachTool } from '../locations.ts';
import type { Rule } from '../rule.ts';

const WRITING_VERB = /^(add|cancel|create|delete|drop|edit|insert|publish|remove|rename|send|set|update|upload|write)$/;

/** `getOrderStatus` and `get-order-status` both give `get_order_status`. */
export const snakeCase = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[\s.-]+/g, '_')
    .toLowerCase();

export const descriptionRule = (id: string, source: Source): Rule => ({
  id,
  severity: 'error',
  summary: msg('check.directory.description.summary', 'A tool has no description.'),
  source,
  review: eachTool(({ label, value, report }) => {
    if (asString(value.description)?.trim()) return;
    report([], {
      message: msg(
        'check.directory.description.message',
        'The tool {tool} has no description, which the directory requires.',
        { tool: label },
      ),
      fix: msg(
        'check.directory.description.fix',
        'Say exactly what the tool does and when to use it. Reviewers compare this with what it really does.',
      ),
    });
  }),
});

export const readOnlyRule = (id: string, source: Source): Rule => ({
  id,
  severity: 'warning',
  summary: msg(
    'check.directory.read-only.summary',
    'A tool is marked as read-only, but its `destructiveHint` or, as a guess, its name says that it writes.',
  ),
  source,
  review: eachTool(({ id: name, label, value, report }) => {
    const { readOnlyHint, destructiveHint } = asObject(value.annotations);
    const [verb = ''] = snakeCase(name).split('_');
    if (readOnlyHint !== true || (destructiveHint !== true && !WRITING_VERB.test(verb))) return;
    report(['annotations', 'readOnlyHint'], {
      message:
        destructiveHint === true
          ? msg('check.directory.read-only.both', 'The tool {tool} is marked as both read-only and destructive.', {
              tool: label,
            })
          : msg(
              'check.directory.read-only.name',
              'The tool {tool} is marked as read-only, but its name suggests that it changes something. This is a guess.',
              { tool: label },
            ),
      fix: msg(
        'check.directory.read-only.fix',
        'Set `readOnlyHint` to true only if the tool changes nothing. A host may run such a tool without asking the user.',
      ),
    });
  }),
});
