import { t } from '@mcp-inspect/i18n/translate';
import { printStderr } from './output/terminal.ts';

export async function openBrowser(link: string): Promise<void> {
  const explain = () => printStderr(t('Could not open a browser. Open the link above yourself.'), 'dim');
  const { default: open } = await import('open');
  await open(link).then((opener) => opener.on('error', explain), explain);
}
