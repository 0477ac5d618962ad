import { isModern, MODERN_REVISION } from '@mcp-inspect/protocol/spec';
import { inMessage } from '../places.ts';
import type { Rule } from '../rule.ts';
import { questionsIn } from '../server-questions.ts';
import { spec } from '../sources.ts';

const REPLACEMENTS = new Map<string | undefined, [feature: string, fix: string]>([
  ['roots/list', ['roots', "Take folders as a tool's parameter, or from the server's own settings."]],
  ['sampling/createMessage', ['sampling', "Call a model provider's API from the server."]],
  ['notifications/message', ['log messages', 'Log to stderr, or use OpenTelemetry.']],
]);

export const deprecatedFeature: Rule = {
  id: 'deprecated-feature',
  severity: 'hint',
  summary: 'The server uses the HTTP+SSE transport or, in 2026-07-28, roots, sampling or log messages.',
  source: spec('Deprecated Features', 'deprecated', MODERN_REVISION),
  watch: ({ conversation: { connection }, report }) => ({
    ready({ seq }) {
      if (connection.transport !== 'sse') return;
      report({
        seq,
        group: 'sse',
        message: 'The server uses the HTTP+SSE transport, which has been deprecated since 2025-03-26.',
        fix: 'Serve Streamable HTTP. Python: `mcp.run(transport="streamable-http")`. Node: `StreamableHTTPServerTransport`.',
      });
    },
    serverMessage(placement, frame) {
      if (!isModern(connection.revision)) return;
      const { message } = placement;
      for (const { method } of message.method ? [message] : questionsIn(message)) {
        const [feature, fix] = REPLACEMENTS.get(method) ?? [];
        if (!fix) continue;
        const said = `The server uses ${feature}, which ${MODERN_REVISION} deprecates and a later revision may remove.`;
        report({ ...inMessage(placement, frame), group: feature, message: said, fix });
      }
    },
  }),
};
