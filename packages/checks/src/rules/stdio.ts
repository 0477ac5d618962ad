import { isRunMethod } from '@mcp-inspect/protocol/spec';
import type { Content, TraceEvent } from '@mcp-inspect/trace/events';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const LOG_TO_STDERR =
  'Only JSON-RPC may go to stdout; log to stderr. Python: `print(..., file=sys.stderr)`, or the logging module. ' +
  'Node: `console.error` in place of `console.log`. Under `npm run`, add `--silent`.';
const ONE_LINE =
  'If it is a message, write it on one line. Python: `json.dumps(message)` with no `indent`. ' +
  `Node: \`JSON.stringify(message)\` with no third argument. ${LOG_TO_STDERR}`;
const WRITE_UTF8 =
  'Python: set `PYTHONUTF8=1` in the environment, or call `sys.stdout.reconfigure(encoding="utf-8")`; on Windows it ' +
  'otherwise writes the local code page, such as GBK. Node: decode bytes from other programs before you send them on.';

const stdoutNoise: Rule = {
  id: 'stdout-noise',
  severity: 'error',
  summary: 'The server writes something other than JSON-RPC to stdout.',
  source: spec('Transports: stdio', 'basic/transports#stdio'),
  watch({ conversation: { rows }, report }) {
    let isInIndentedJson = false;
    const running = new Set<number>();
    /** With several calls under way, nothing tells whose line it is. */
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
        const printed = `The server printed ${text ? quoted(text) : 'an empty line'} on stdout`;
        isInIndentedJson = text === '{' || (isInIndentedJson && /^[\s}]/.test(text));
        if (isInIndentedJson) {
          const message =
            'The server printed JSON over several lines on stdout. Hosts read one message from each line.';
          report({ seq, during, group: 'indented', message, fix: ONE_LINE });
        } else if (glued || eol === '') {
          const message = `${printed} with no newline, so it shares a line with the next frame. Hosts cannot read that line, and will hang waiting for the reply.`;
          report({ seq, during, group: 'glued', message, fix: LOG_TO_STDERR });
        } else {
          const message = `${printed}, where hosts expect only JSON-RPC. Some skip the line, and others show an error or disconnect.`;
          report({ seq, during, group: 'line', message, fix: LOG_TO_STDERR });
        }
      },
    };
  },
};

const notUtf8: Rule = {
  id: 'not-utf8',
  severity: 'error',
  summary: 'The server writes bytes that are not UTF-8. On stderr this is only a hint.',
  source: spec('Transports', 'basic/transports'),
  watch({ report }) {
    function onWire({ seq, base64 }: TraceEvent & Content): void {
      if (base64 === undefined) return;
      const message = 'The server sent bytes that are not UTF-8. Hosts show � in their place, or stop reading.';
      report({ seq, message, fix: WRITE_UTF8 });
    }
    return {
      frame: (event) => event.from === 'server' && onWire(event),
      stdout: onWire,
      stderr({ seq, base64 }) {
        if (base64 === undefined) return;
        const message = "The server's stderr is not UTF-8, so a host's log will show � in its place.";
        report({ seq, group: 'stderr', severity: 'hint', message, fix: WRITE_UTF8.replace('stdout', 'stderr') });
      },
    };
  },
};

export const stdioRules = [stdoutNoise, notUtf8];
