import { RULES, type Rule } from '@mcp-inspect/checks';
import { t } from '@mcp-inspect/i18n/translate';
import { InvalidArgumentError, Option } from 'commander';

function collectRule(rules: Rule[], id: string, earlier: string[] = []): string[] {
  const ids = rules.map((rule) => rule.id);
  if (!ids.includes(id))
    throw new InvalidArgumentError(
      t('There is no such rule. The rules are: {rules}.', { rules: ids.sort().join(', ') }),
    );
  return [...earlier, id];
}

/** `ownRules` are those that only this command runs. */
export const muteOption = (ownRules: Rule[] = []): Option =>
  new Option('--mute <rule>', t("leave out this rule's findings; repeatable")).argParser((id, earlier?: string[]) =>
    collectRule([...RULES, ...ownRules], id, earlier),
  );
