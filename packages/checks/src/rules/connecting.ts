import type { ConnectingRule } from '@mcp-inspect/diagnosis';
import { diagnose, isOrdinaryExpiry } from '@mcp-inspect/diagnosis';
import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { Source } from '../finding.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';

const STDIO = spec('Transports: stdio', 'basic/transports#stdio');
const HTTP = spec('Transports: Streamable HTTP', 'basic/transports#streamable-http');
const LIFECYCLE = spec('Lifecycle', 'basic/lifecycle');

const SUMMARIES: Record<ConnectingRule, [summary: Translatable, source: Source]> = {
  'command-not-found': [
    msg('check.command-not-found.summary', 'The command is missing, is not executable, or is a whole command line.'),
    STDIO,
  ],
  'cwd-not-found': [msg('check.cwd-not-found.summary', 'The working folder does not exist.'), STDIO],
  'server-exited': [msg('check.server-exited.summary', 'The process ends by itself, at its start or later.'), STDIO],
  'no-reply': [msg('check.no-reply.summary', 'The server does not answer the opening request.'), LIFECYCLE],
  'wrong-transport': [msg('check.wrong-transport.summary', 'A server that was started over stdio speaks HTTP.'), STDIO],
  'connection-refused': [msg('check.connection-refused.summary', 'Nothing listens at the address.'), HTTP],
  'dns-failed': [msg('check.dns-failed.summary', 'The host name cannot be looked up.'), HTTP],
  'tls-failed': [
    msg('check.tls-failed.summary', 'The certificate is not trusted, or the port does not speak TLS.'),
    HTTP,
  ],
  'wrong-endpoint': [msg('check.wrong-endpoint.summary', 'The address answers, but not with MCP.'), HTTP],
  'auth-required': [
    msg('check.auth-required.summary', 'The server answers 401 or 403.'),
    spec('Authorization', 'basic/authorization'),
  ],
  'unsupported-version': [
    msg('check.unsupported-version.summary', 'The two sides have no protocol revision in common.'),
    LIFECYCLE,
  ],
  'connection-failed': [
    msg('check.connection-failed.summary', 'The connection fails or breaks for another reason.'),
    LIFECYCLE,
  ],
};

export const connectingRules = Object.entries(SUMMARIES).map(
  ([id, [summary, source]]): Rule => ({
    id,
    severity: 'error',
    summary,
    source,
    watch: ({ conversation, report }) => ({
      close({ seq, failure }) {
        if (isOrdinaryExpiry(failure, conversation.connection.attempt)) return;
        const diagnosis = diagnose(conversation.connection);
        if (diagnosis?.rule !== id) return;
        const { cause, fix, run, line, details = [] } = diagnosis;
        const message = details.reduce(
          (above, [label, value]) =>
            msg('check.connecting.detail', '{above}\n{label}: {value}', { above, label, value }),
          cause,
        );
        report({
          seq: line?.seq ?? seq,
          group: cause.english,
          message,
          fix: sentences(fix, !!run && msg('check.connecting.run', 'Run: `{run}`', { run })),
        });
      },
    }),
  }),
);
