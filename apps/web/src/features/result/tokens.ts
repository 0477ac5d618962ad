import { countOf } from '@mcp-inspect/i18n/units';

export const aboutTokens = (tokens: number): string => `≈ ${countOf(tokens, 'token')}`;
