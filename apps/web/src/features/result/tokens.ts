import { countOf } from '@mcp-inspect/i18n/units';

export const formatTokenEstimate = (tokens: number): string => `≈ ${countOf(tokens, 'token')}`;
