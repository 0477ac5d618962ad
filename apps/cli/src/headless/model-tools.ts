import { t } from '@mcp-inspect/i18n/translate';
import { listCatalog, perform, type ServerSession } from '@mcp-inspect/inspector';
import { reportFailure } from '../output/outcome.ts';
import { printStderr } from '../output/terminal.ts';

/** Fetches the tools that a model will be offered. If that fails, it says so and gives the exit code. */
export async function listToolsForModel(session: ServerSession): Promise<number | undefined> {
  const [list] = await perform(listCatalog, session, { kinds: ['tools'] });
  if (!list || list.isAbsent || list.outcome.verdict?.status === 'ok') return undefined;
  printStderr(t('The server did not list its tools, so the model was not asked.'), 'red');
  return reportFailure(list.outcome);
}
