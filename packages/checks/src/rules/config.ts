// `check --config` reports these rules. The checks themselves are in packages/config.
import { msg } from '@mcp-inspect/i18n';
import { MODERN_REVISION } from '@mcp-inspect/protocol';
import type { Rule } from '../rule.ts';

const HOST_DOCS = { title: msg('check.source.host-docs', "The hosts' documentation, December 2026") };

export const configRules: Rule[] = [
  {
    id: 'config-syntax',
    severity: 'error',
    summary: msg(
      'check.config-syntax.summary',
      'A config file or one of its entries cannot be read. It is a warning if only the host rejects it, as with comments.',
    ),
    source: HOST_DOCS,
  },
  {
    id: 'config-path',
    severity: 'warning',
    summary: msg(
      'check.config-path.summary',
      "A command or path is missing, or depends on a terminal's folder or PATH, which a desktop host lacks.",
    ),
    source: {
      title: msg('check.source.debugging', 'MCP {revision} documentation, Debugging', { revision: MODERN_REVISION }),
    },
  },
  {
    id: 'config-variable',
    severity: 'warning',
    summary: msg(
      'check.config-variable.summary',
      "A variable is not set, an input is not declared, or the syntax is another host's.",
    ),
    source: HOST_DOCS,
  },
];
