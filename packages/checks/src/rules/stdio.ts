import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const LOG_TO_STDERR =
  'Only JSON-RPC may go to stdout; log to stderr. Python: print(..., file=sys.stderr), or the logging module. ' +
  'Node: console.error in place of console.log. Under npm run, add --silent.';

const stdoutNoise: Rule = {
  id: 'stdout-noise',
  severity: 'error',
  summary: 'The server writes something other than JSON-RPC to stdout.',
  source: spec('Transports: stdio', 'basic/transports#stdio'),
  watch: ({ report }) => ({
    stdout({ seq, text, glued, eol, log }) {
      if (log) return;
      const printed = `The server printed ${text.trim() ? quoted(text) : 'an empty line'} on stdout`;
      const runsIntoFrame = glued || eol === '';
      const message = runsIntoFrame
        ? `${printed} with no newline, so it shares a line with a frame. Hosts cannot read that line, and will hang waiting for the reply.`
        : `${printed}, where hosts expect only JSON-RPC. Some skip the line, and others show an error or disconnect.`;
      report({ seq, group: runsIntoFrame ? 'glued' : 'line', message, fix: LOG_TO_STDERR });
    },
  }),
};

export const stdioRules = [stdoutNoise];
