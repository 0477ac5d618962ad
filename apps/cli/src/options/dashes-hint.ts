import { t } from '@mcp-inspect/i18n/translate';

/** For any advice to type `--`. On Windows the user may have done just that. */
export const withDashesHint = (advice: string): string =>
  process.platform === 'win32'
    ? `${advice}\n${t('PowerShell drops a bare --, so there write {quoted}.', { quoted: "'--'" })}`
    : advice;
