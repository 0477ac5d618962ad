import { RULES } from '@mcp-inspect/checks/rules/index';
import { InvalidArgumentError, Option } from 'commander';

function collectRule(id: string, earlier: string[] = []): string[] {
  const ids = RULES.map((rule) => rule.id);
  if (!ids.includes(id))
    throw new InvalidArgumentError(`There is no such rule. The rules are: ${ids.sort().join(', ')}.`);
  return [...earlier, id];
}

export const muteOption = (): Option =>
  new Option('--mute <rule>', "leave out this rule's findings; repeatable").argParser(collectRule);
