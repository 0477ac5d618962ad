// What the hosts' directories ask of tools. These rules run only on request, so they are not in RULES.
import { msg } from '@mcp-inspect/i18n';
import type { Conversation } from '@mcp-inspect/trace';
import type { Finding } from '../finding.ts';
import { Findings } from '../findings.ts';
import type { Rule } from '../rule.ts';
import { notChecked } from '../rules/not-checked.ts';
import { claudeDirectory } from './claude.ts';
import { openaiDirectory } from './openai.ts';

export const DIRECTORIES = { claude: claudeDirectory, openai: openaiDirectory };
export type Directory = keyof typeof DIRECTORIES;

const toolsUnknown: Rule = {
  ...notChecked,
  // Not a `review`, which never runs on a conversation that has no catalog.
  watch({ conversation, report }) {
    if (conversation.catalog.lists.tools?.complete) return {};
    report({
      seq: conversation.lastSeq,
      group: 'directory',
      message: msg(
        'check.directory.no-tools',
        "The directory's requirements were not checked, because there is no complete list of tools.",
      ),
      fix: msg(
        'check.directory.no-tools.fix',
        'Check a server that lists its tools, or a trace in which they were listed.',
      ),
    });
    return {};
  },
};

/** Reviews the latest tools of a conversation that has ended. */
export async function checkDirectories(
  conversation: Conversation,
  names: Directory[],
  muted?: Iterable<string>,
): Promise<Finding[]> {
  const rules = [toolsUnknown, ...[...new Set(names)].flatMap((name) => DIRECTORIES[name].rules)];
  const findings = new Findings(conversation, { rules, muted });
  await findings.settled();
  return findings.list();
}
