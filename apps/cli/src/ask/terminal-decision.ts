import { t, translate } from '@mcp-inspect/i18n/translate';
import type { AskOptions } from '@mcp-inspect/inspector';
import { findMalformation } from '@mcp-inspect/model/node';
import { shellWord } from '@mcp-inspect/protocol';
import { caller } from '../caller.ts';
import { onTerminal, type Prompt } from '../headless/terminal-questions.ts';
import { printStderr } from '../output/terminal.ts';

type Decision = Awaited<ReturnType<AskOptions['askUser']>>;

const REFUSED: Decision = { action: 'refuse', by: 'user' };

async function promptForDecision(prompt: Prompt): Promise<Decision> {
  for (;;) {
    const choice = (await prompt(t('Run it? [y]es, [a]lways, [e]dit, answer by [h]and or [n]o'))).trim().toLowerCase();
    if (/^(y|yes|a|always)$/.test(choice)) return { action: 'run', by: 'user', always: choice.startsWith('a') };
    if (/^(n|no)$/.test(choice)) return REFUSED;
    if (/^(h|hand)$/.test(choice)) return { action: 'answer', by: 'user', text: await prompt(t('The result')) };
    if (!/^(e|edit)$/.test(choice)) continue;
    const typed = await prompt(t('The arguments, as JSON'));
    const malformation = findMalformation(typed);
    if (malformation) printStderr(translate(malformation), 'yellow');
    else if (typed.trim()) return { action: 'edit', by: 'user', arguments: typed };
  }
}

/** Asks on the terminal. With no terminal, it refuses and says how to allow the tool. */
export const askUser: AskOptions['askUser'] = async ({ tool, name }, signal) => {
  if (caller().stdin.isTTY && caller().stderr.isTTY) return onTerminal(promptForDecision, REFUSED, signal);
  const word = shellWord(tool?.tool ?? name);
  printStderr(t('Refused, because there is no terminal to ask on. To run it, add --allow {word}', { word }), 'yellow');
  return { action: 'refuse', by: 'rule', reason: 'The user has not allowed this tool.' };
};
