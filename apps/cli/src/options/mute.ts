import { RULES } from '@mcp-inspect/checks';
import { t } from '@mcp-inspect/i18n/translate';
import { InvalidArgumentError, Option } from 'commander';

function collectRule(id: string, earlier: string[] = []): string[] {
  const ids = RULES.map((rule) => rule.id);
  if (!ids.includes(id))
    throw new InvalidArgumentError(
      t('There is no such rule. The rules are: {rules}.', { rules: ids.sort().join(', ') }),
    );
  return [...earlier, id];
}

export const muteOption = (): Option =>
  new Option('--mute <rule>', t("leave out this rule's findings; repeatable")).argParser(collectRule);
