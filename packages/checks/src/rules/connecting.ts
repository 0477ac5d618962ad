import { diagnose } from '@mcp-inspect/diagnosis/diagnose';
import type { ConnectingRule } from '@mcp-inspect/diagnosis/diagnosis';
import type { Source } from '../finding.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';

const STDIO = spec('Transports: stdio', 'basic/transports#stdio');
const HTTP = spec('Transports: Streamable HTTP', 'basic/transports#streamable-http');
const LIFECYCLE = spec('Lifecycle', 'basic/lifecycle');

const SUMMARIES: Record<ConnectingRule, [summary: string, source: Source]> = {
  'command-not-found': ['The command is missing, is not executable, or is a whole command line.', STDIO],
  'cwd-not-found': ['The working folder does not exist.', STDIO],
  'server-exited': ['The process ends by itself, at its start or later.', STDIO],
  'no-reply': ['The server does not answer the opening request.', LIFECYCLE],
  'wrong-transport': ['A server that was started over stdio speaks HTTP.', STDIO],
  'connection-refused': ['Nothing listens at the address.', HTTP],
  'dns-failed': ['The host name cannot be looked up.', HTTP],
  'tls-failed': ['The certificate is not trusted, or the port does not speak TLS.', HTTP],
  'wrong-endpoint': ['The address answers, but not with MCP.', HTTP],
  'auth-required': ['The server answers 401 or 403.', spec('Authorization', 'basic/authorization')],
  'unsupported-version': ['The two sides have no protocol revision in common.', LIFECYCLE],
  'connection-failed': ['The connection fails or breaks for another reason.', LIFECYCLE],
};

export const connectingRules = Object.entries(SUMMARIES).map(
  ([id, [summary, source]]): Rule => ({
    id,
    severity: 'error',
    summary,
    source,
    watch: ({ conversation, report }) => ({
      close({ seq, failure }) {
        // A server may end a session whenever it likes.
        if (failure?.code === 'SESSION_EXPIRED') return;
        const diagnosis = diagnose(conversation.connection);
        if (diagnosis?.rule !== id) return;
        const { cause, fix, run, line, details = [] } = diagnosis;
        const message = [cause, ...details.map((pair) => pair.join(': '))].join('\n');
        report({ seq: line?.seq ?? seq, group: cause, message, fix: run ? `${fix} Run: \`${run}\`` : fix });
      },
    }),
  }),
);
