// `check --config` reports these, from packages/config.
import { verbatim } from '@mcp-inspect/i18n/translatable';
import { MODERN_REVISION } from '@mcp-inspect/protocol/spec';
import type { Rule } from '../rule.ts';

const HOST_DOCS = { title: verbatim("The hosts' documentation, December 2026") };

export const configRules: Rule[] = [
  {
    id: 'config-syntax',
    severity: 'error',
    summary:
      'A config file or one of its entries cannot be read. A warning if only its own host is stricter, as with comments.',
    source: HOST_DOCS,
  },
  {
    id: 'config-path',
    severity: 'warning',
    summary: "A command or path is missing, or depends on a terminal's folder or PATH, which a desktop host lacks.",
    source: { title: verbatim(`MCP ${MODERN_REVISION} documentation, Debugging`) },
  },
  {
    id: 'config-variable',
    severity: 'warning',
    summary: "A variable is not set, an input is not declared, or the syntax is another host's.",
    source: HOST_DOCS,
  },
];
