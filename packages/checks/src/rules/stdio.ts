import { languageFix, PDB_CAUSE } from '@mcp-inspect/diagnosis';
import { msg, sentences } from '@mcp-inspect/i18n';
import { isRunMethod } from '@mcp-inspect/protocol';
import type { Content, TraceEvent } from '@mcp-inspect/trace';
import { findMisreadText } from '../misread-text.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const LOG_TO_STDERR = msg(
  'check.stdout-noise.fix',
  'Only JSON-RPC may go to stdout, so log to stderr. Python: `print(..., file=sys.stderr)`, or the logging module. Node: `console.error` instead of `console.log`. With `npm run`, add `--silent`.',
);
const ONE_LINE = sentences(
  msg(
    'check.stdout-noise.indented-fix',
    'If it is a message, write it on one line. Python: `json.dumps(message)` with no `indent`. Node: `JSON.stringify(message)` with no third argument.',
  ),
  LOG_TO_STDERR,
);
const READ_BODY_AS_UTF8 = msg(
  'check.not-utf8.body-fix',
  'Read the body of a request as UTF-8, even if its `Content-Type` names no charset. With the Java SDK 1.x on Tomcat, call `context.setRequestCharacterEncoding("UTF-8")`, or update the SDK.',
);

type Stream = 'stdin' | 'stdout' | 'stderr';

const utf8Fix = (stream: Stream) =>
  msg(
    'check.not-utf8.fix',
    'Python: set `PYTHONUTF8=1` in the environment, or call `sys.{stream}.reconfigure(encoding="utf-8")`. Without this, Python on Windows uses the local code page, such as GBK. Node: decode bytes from other programs before you send them.',
    { stream },
  );

const QUIET_DOTENV = msg(
  'check.stdout-noise.dotenv-fix',
  'The package dotenv prints this. Pass it `{option}`, or set `DOTENV_CONFIG_QUIET=true`.',
  { option: '{ quiet: true }' },
);

const stdoutNoise: Rule = {
  id: 'stdout-noise',
  severity: 'error',
  summary: msg('check.stdout-noise.summary', 'The server writes something other than JSON-RPC to stdout.'),
  source: spec('Transports: stdio', 'basic/transports#stdio'),
  watch({ conversation: { rows, connection }, report }) {
    /** The `seq` of the start of the process that stopped in pdb. All its later output comes from pdb. */
    let pdbProcessStart: number | undefined;
    let isInIndentedJson = false;
    const running = new Set<number>();
    /** The running call, if there is exactly one. With several, it is unknown which one printed a line. */
    function onlyCall(): number | undefined {
      let only: number | undefined;
      for (const row of running) {
        if (rows.status(row) !== 'pending') running.delete(row);
        else if (only) return undefined;
        else only = row;
      }
      return only;
    }
    return {
      clientMessage: ({ message, row }) => isRunMethod(message.method) && running.add(row),
      reply: ({ row, verdict }) => verdict.status !== 'pending' && running.delete(row),
      stdout({ seq, text, glued, eol, cut, log }) {
        if (log || cut) return;
        const during = onlyCall();
        const started = connection.attempt.start?.seq ?? 0;
        if (PDB_CAUSE.evidence.test(text)) pdbProcessStart = started;
        if (pdbProcessStart === started)
          return report({ seq, during, group: 'pdb', message: PDB_CAUSE.cause, fix: PDB_CAUSE.fix });
        const fix = /^\W*(\[dotenv@|injected env)/.test(text)
          ? QUIET_DOTENV
          : (languageFix(connection.attempt, 'strayOutputFix') ?? LOG_TO_STDERR);
        isInIndentedJson = text === '{' || (isInIndentedJson && /^[\s}]/.test(text));
        if (isInIndentedJson) {
          const message = msg(
            'check.stdout-noise.indented',
            'The server printed JSON over several lines on stdout. Hosts read one message from each line.',
          );
          report({ seq, during, group: 'indented', message, fix: ONE_LINE });
        } else if (glued || eol === '') {
          const message = msg(
            'check.stdout-noise.no-newline',
            'The server printed {text} on stdout with no newline, so it shares a line with the next frame. Hosts cannot read that line, and will hang waiting for the reply.',
            { text: quoted(text) },
          );
          report({ seq, during, group: 'glued', message, fix });
        } else {
          const message = text
            ? msg(
                'check.stdout-noise.line',
                'The server printed {text} on stdout, where hosts expect only JSON-RPC. Some hosts skip the line, and others show an error or disconnect.',
                { text: quoted(text) },
              )
            : msg(
                'check.stdout-noise.empty-line',
                'The server printed an empty line on stdout, where hosts expect only JSON-RPC. Some hosts skip the line, and others show an error or disconnect.',
              );
          report({ seq, during, group: 'line', message, fix });
        }
      },
    };
  },
};

const notUtf8: Rule = {
  id: 'not-utf8',
  severity: 'error',
  summary: msg(
    'check.not-utf8.summary',
    'The server writes bytes that are not UTF-8 (on stderr, a hint), or reads a request in another encoding (a warning).',
  ),
  source: spec('Transports', 'basic/transports'),
  watch({ conversation: { connection }, report }) {
    const fixFor = (stream: Stream) => languageFix(connection.attempt, 'encodingFix') ?? utf8Fix(stream);
    function checkBytes({ seq, base64 }: TraceEvent & Content): void {
      if (base64 === undefined) return;
      const message = msg(
        'check.not-utf8.wire',
        'The server sent bytes that are not UTF-8. Hosts show � in their place, or stop reading.',
      );
      report({ seq, message, fix: fixFor('stdout') });
    }
    return {
      frame: (event) => event.from === 'server' && checkBytes(event),
      stdout: checkBytes,
      reply({ request, message: { text } }, { seq }) {
        const misread = isRunMethod(request.message.method) && findMisreadText(request.message.text, text);
        if (!misread) return;
        const message = msg(
          'check.not-utf8.misread',
          'The request has {sent}, and the reply repeats it garbled. The server probably reads UTF-8 as {encoding}.',
          { ...misread, sent: quoted(misread.sent) },
        );
        const fix = connection.transport === 'stdio' ? fixFor('stdin') : READ_BODY_AS_UTF8;
        report({ seq, group: 'misread', severity: 'warning', message, fix });
      },
      stderr({ seq, base64 }) {
        if (base64 === undefined) return;
        const message = msg(
          'check.not-utf8.stderr',
          "The server's stderr is not UTF-8, so a host's log will show � in its place.",
        );
        report({ seq, group: 'stderr', severity: 'hint', message, fix: fixFor('stderr') });
      },
    };
  },
};

export const stdioRules = [stdoutNoise, notUtf8];
