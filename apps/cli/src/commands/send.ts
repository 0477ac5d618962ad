import { t } from '@mcp-inspect/i18n/translate';
import { perform, sendNotification } from '@mcp-inspect/inspector';
import { compact } from '@mcp-inspect/json';
import type { DefineCommand } from '../command-table.ts';
import { EXIT } from '../exit.ts';
import { addHeadlessOptions, type HeadlessOptions, runHeadless } from '../headless/headless.ts';
import { runRequest } from '../headless/run-call.ts';
import { inlineOrFile, requireJson } from '../options/input.ts';
import { printStderr } from '../output/terminal.ts';

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command)
    .argument('<method>', t('any method; one under notifications/ is sent with no id'))
    .argument('[params]', t('JSON, or @FILE'))
    .action(async (method: string, given: string | undefined, options: HeadlessOptions) => {
      const params = given === undefined ? undefined : compact(requireJson('PARAMS_JSON', inlineOrFile(given)));
      if (method === 'events/stream') {
        const { printEventStream } = await import('../output/event-stream.ts');
        return runHeadless(target, options, (session) => printEventStream(session, params, options));
      }
      if (!method.startsWith('notifications/')) return runRequest(target, options, method, params);
      return runHeadless(target, options, async (session) => {
        await perform(sendNotification, session, { method, params });
        printStderr(t('Sent. A notification gets no reply.'), 'dim');
        return EXIT.ok;
      });
    });
