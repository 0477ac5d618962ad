import { t } from '@mcp-inspect/i18n/translate';

export const formatTokenEstimate = (tokens: number): string =>
  t('≈ {tokens, plural, one {# token} other {# tokens}}', { tokens });
