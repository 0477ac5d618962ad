import { msg, type Translatable } from '@mcp-inspect/i18n';
import { isModern, MODERN_REVISION } from '@mcp-inspect/protocol';
import { inMessage } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { serverRequestsIn } from '../server-requests.ts';
import { spec } from '../sources.ts';

const revision = MODERN_REVISION;
const DEPRECATED_METHODS = new Map<string | undefined, { message: Translatable; fix: Translatable }>([
  [
    'roots/list',
    {
      message: msg(
        'check.deprecated-feature.roots',
        'The server uses roots. This feature is deprecated in {revision}, and a later revision may remove it.',
        { revision },
      ),
      fix: msg(
        'check.deprecated-feature.roots-fix',
        "Take folders as a tool's parameter, or from the server's own settings.",
      ),
    },
  ],
  [
    'sampling/createMessage',
    {
      message: msg(
        'check.deprecated-feature.sampling',
        'The server uses sampling. This feature is deprecated in {revision}, and a later revision may remove it.',
        { revision },
      ),
      fix: msg('check.deprecated-feature.sampling-fix', "Call a model provider's API from the server."),
    },
  ],
  [
    'notifications/message',
    {
      message: msg(
        'check.deprecated-feature.logging',
        'The server uses log messages. This feature is deprecated in {revision}, and a later revision may remove it.',
        { revision },
      ),
      fix: msg('check.deprecated-feature.logging-fix', 'Log to stderr, or use OpenTelemetry.'),
    },
  ],
]);

export const deprecatedFeature: Rule = {
  id: 'deprecated-feature',
  severity: 'hint',
  summary: msg(
    'check.deprecated-feature.summary',
    'The server uses the HTTP+SSE transport or, in 2026-07-28, roots, sampling or log messages.',
  ),
  source: spec('Deprecated Features', 'deprecated', MODERN_REVISION),
  watch: ({ conversation: { connection }, report }) => ({
    ready({ seq }) {
      if (connection.transport !== 'sse') return;
      report({
        seq,
        group: 'sse',
        message: msg(
          'check.deprecated-feature.sse',
          'The server uses the HTTP+SSE transport, which has been deprecated since 2025-03-26. A host whose entry says Streamable HTTP may not connect to this address.',
        ),
        fix: msg(
          'check.deprecated-feature.sse-fix',
          'Serve Streamable HTTP. Python: `mcp.run(transport="streamable-http")`. Node: `StreamableHTTPServerTransport`.',
        ),
      });
    },
    serverMessage(placement, frame) {
      if (!isModern(connection.revision)) return;
      const { message } = placement;
      for (const { method } of message.method ? [message] : serverRequestsIn(message)) {
        const deprecation = DEPRECATED_METHODS.get(method);
        if (deprecation) report({ ...inMessage(placement, frame), group: method, ...deprecation });
      }
    },
  }),
};
