import { msg } from '@mcp-inspect/i18n';
import { passVariable } from '../remedies.ts';
import { type ProcessCause, printed } from './known-cause.ts';

const VARIABLE = String.raw`\b(?!ERR_)([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)\b`;
const ASKS_FOR = String.raw`(?:\b(?:[Ss]et|[Pp]rovide|[Mm]issing|[Rr]equire[sd]?)\b|设置|配置|缺少)[^.]{0,50}?`;
const IS_UNSET =
  '[^.]{0,40}?(?:not (?:set|found|provided|configured)|unset|is (?:required|missing|empty)|must be (?:set|provided)|未设置|未配置)';

/** Causes that look the same in every language. */
export const ANY_PROGRAM_CAUSES: ProcessCause[] = [
  {
    evidence:
      /(?:EADDRINUSE.*?:|Port )(\d+)(?:$| (?:was|is) already in use)|[,:] ?(\d+)\)?: .*(?:address already in use|10048|port is already allocated)|EADDRINUSE:|address already in use|kind: AddrInUse|WinError 10048/i,
    cause: ({ groups: [port] }) =>
      port
        ? msg('diagnosis.port-in-use', 'Port {port} is already in use.', { port })
        : msg('diagnosis.unknown-port-in-use', "The server's port is already in use."),
    fix: msg(
      'diagnosis.port-in-use.fix',
      'Stop the program that uses it, or choose another port. That program is often an earlier copy of this server. To inspect that copy, connect to its URL.',
    ),
  },
  {
    evidence:
      /GLIBC(?:XX)?_[\d.]+' not found|error while loading shared libraries|Library not loaded:|[Ee]xec format error|incompatible architecture/,
    fix: msg(
      'diagnosis.other-system.fix',
      'The program, or a library of it, does not fit this system. Install what is missing, or get a build for this system and processor.',
    ),
  },
  {
    evidence: new RegExp(`${ASKS_FOR}${VARIABLE}|${VARIABLE}${IS_UNSET}`),
    fix: ({ groups: [name = ''] }) => passVariable(name),
  },
  {
    evidence: /^usage:/i,
    isFatal: true,
    when: (found) => !found.isReady && !printed(found, /error|Traceback|panic/i),
    cause: msg('diagnosis.usage', 'The program printed how to use it, and ended.'),
    fix: msg(
      'diagnosis.usage.fix',
      'It probably needs another argument, such as a folder, `stdio` or `serve`. Compare the command with what it printed.',
    ),
  },
];
