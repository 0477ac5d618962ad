import { msg } from '@mcp-inspect/i18n';
import { fileName, type ProcessCause, type ProcessContext, printed } from './known-cause.ts';
import { DOCKER_STDIN_CAUSES } from './launchers.ts';
import { PDB_CAUSE } from './python.ts';

const lastLineIs = ({ lines }: ProcessContext, pattern: RegExp) => pattern.test(lines.at(-1)?.text ?? '');

const FRAMING_FIX = msg('diagnosis.silence.framing-fix', 'Read and write each message as one line of JSON.');

/** Why a running process does not answer. Each cause is checked against all of the process's output. */
export const SILENCE_CAUSES: ProcessCause[] = [
  PDB_CAUSE,
  ...DOCKER_STDIN_CAUSES,
  {
    when: ({ attempt: { start } }) =>
      start?.args.length === 0 && /^(python[\d.]*|py|node)(\.exe)?$/.test(fileName(start.command)),
    cause: msg('diagnosis.silence.no-script', 'The interpreter was given no script, so it waits for code on stdin.'),
    fix: msg('diagnosis.silence.no-script-fix', "Add the server's file as an argument."),
  },
  {
    evidence: /^Content-Length: \d+/i,
    cause: msg(
      'diagnosis.silence.framing',
      'The server writes `Content-Length` headers, as a language server does. MCP has none.',
    ),
    fix: FRAMING_FIX,
  },
  {
    when: ({ attempt }) => attempt.facts.readsHeaders,
    cause: ({ attempt }) =>
      msg(
        'diagnosis.silence.waits-for-headers',
        'The server did not answer. The likely cause is that `{file}` waits for `Content-Length` headers, as a language server does. MCP has none.',
        { file: attempt.facts.readsHeaders ?? '' },
      ),
    fix: FRAMING_FIX,
  },
  {
    evidence: /Please authorize this client by visiting|Waiting for authorization/i,
    fix: msg(
      'diagnosis.silence.sign-in-fix',
      'It is waiting for you to sign in. Open the link in its output, then retry.',
    ),
  },
  {
    when: (found) => lastLineIs(found, /\[y\/n\]|\(y(\/n)?\)|^(Enter|Please enter|Password|请输入).*[:：?]/i),
    fix: msg(
      'diagnosis.silence.prompt-fix',
      'Its last output looks like a question. Over stdio nobody can answer, because stdin carries the protocol. Give the answer as an argument or a variable.',
    ),
  },
  {
    when: (found) =>
      lastLineIs(
        found,
        /^\s*(go: downloading|Download(ing|ed)|Compiling|Building|Updating|Blocking waiting|npm warn exec)\b|: (Pulling|Pull complete|Download complete)/,
      ),
    fix: msg(
      'diagnosis.silence.building-fix',
      'Its last output is from a download or a build, so it has probably not started yet. Run the command once in a terminal, or raise `--timeout`.',
    ),
  },
  {
    when: (found) =>
      lastLineIs(
        found,
        /\b(?:load|cach|fetch|refetch|index|sync|warm|scann|migrat|connect)ing\b|will refetch|正在(?:加载|下载|连接)/i,
      ),
    fix: msg(
      'diagnosis.silence.slow-work-fix',
      'Its last output looks like slow work, which it probably does before it starts to serve. Start serving first, and do that work in the background or at the first call. To wait longer, raise `--timeout`.',
    ),
    source: 'https://github.com/smart-mcp-proxy/mcpproxy-go/issues/760',
  },
  {
    evidence: /Started \w+ in [\d.]+ seconds/,
    when: (found) => !printed(found, /"jsonrpc"/),
    fix: msg(
      'diagnosis.silence.spring-fix',
      'Spring Boot has started, so its stdio transport is probably off. Set `spring.ai.mcp.server.stdio=true`, or connect to its URL.',
    ),
    source: 'https://github.com/arvindand/maven-tools-mcp/issues/15',
  },
];
