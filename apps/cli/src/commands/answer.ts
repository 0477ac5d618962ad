import { t } from '@mcp-inspect/i18n/translate';
import type { DefineCommand } from '../command-table.ts';
import { inlineOrFile } from '../options/input.ts';
import { answerWaiting } from '../session/answer-waiting.ts';

export const define: DefineCommand = (command) =>
  command
    .argument('<answer>', t('JSON, text for sampling, accept, decline or cancel; or @FILE'))
    .requiredOption('--session <name>', t('the session in which the question waits'))
    .option('--question <id>', t('which question, if several wait'))
    .option('--json', t('print JSON, with numbers and keys as the server sent them'))
    .action((given: string, options: { question?: string; json?: boolean }) =>
      answerWaiting(inlineOrFile(given).trim(), options),
    );
