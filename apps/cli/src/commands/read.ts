import { t } from '@mcp-inspect/i18n/translate';
import type { DefineCommand } from '../command-table.ts';
import { addHeadlessOptions, type HeadlessOptions } from '../headless/headless.ts';
import { runRequest } from '../headless/run-call.ts';

export const define: DefineCommand = (command, target) =>
  addHeadlessOptions(command)
    .argument('<uri>', t("the resource's URI"))
    .action((uri: string, options: HeadlessOptions) =>
      runRequest(target, options, 'resources/read', JSON.stringify({ uri })),
    );
