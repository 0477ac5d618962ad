import { countOf } from '@mcp-inspect/trace/units';

export const aboutTokens = (tokens: number): string => `≈ ${countOf(tokens, 'token')}`;
