import { t } from '@mcp-inspect/i18n/translate';
import type { ArgumentPair } from '@mcp-inspect/inspector';
import { withDashesHint } from './dashes-hint.ts';
import { requireJson, splitPair } from './input.ts';

export function readPairs(words: string[]): ArgumentPair[] {
  return words.map((word) => {
    const [key, text] = splitPair(word, '=', 'key=text | key:=json', withDashesHint(t('Put the server after --.')));
    return key.endsWith(':') ? { key: key.slice(0, -1), json: requireJson(`${key}=`, text) } : { key, text };
  });
}
