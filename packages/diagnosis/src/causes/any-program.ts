import { msg, sentences } from '@mcp-inspect/i18n';
import { passVariableFix } from '../remedies.ts';
import { type ProcessCause, printed } from './known-cause.ts';

const VARIABLE = String.raw`\b(?!ERR_)([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)\b`;
const ASKS_FOR = String.raw`(?:\b(?:[Ss]et|[Pp]rovide|[Mm]issing|[Rr]equire[sd]?)\b|设置|配置|缺少)[^.]{0,50}?`;
const IS_UNSET =
  '[^.]{0,40}?(?:not (?:set|found|provided|configured|defined in)|unset|(?:is|are|variables?) (?:required|missing|empty)|must be (?:set|provided)|未设置|未配置)';

/** The errors that Python, Node, Go and Java print when a file cannot be opened or created. */
const FILE_ERROR =
  /\[Errno (?:2|13|30)\] [^:]+: '([^']+)'$|E(?:NOENT|ACCES|PERM|ROFS): [^']+'([^']+)'|\b(?:open|mkdir) (\S+): (?:no such file|permission denied|read-only)|FileNotFoundException: (\S+) \(/;
const SYSTEM_FOLDER =
  /^\/(?:app|data|dev|etc|home|mnt|opt|proc|root|run|srv|tmp|usr|var|Applications|Library|Users|Volumes)\//;

const SCRIPT_FOLDER_FIX = msg(
  'diagnosis.own-folder-fix',
  "Build the path from the script's own folder (`Path(__file__).parent` in Python, `import.meta.dirname` in Node) or the home folder, or set `--cwd`.",
);

const WORKING_FOLDER_CAUSES: ProcessCause[] = [
  {
    evidence: FILE_ERROR,
    // Python reports the same error when `subprocess` cannot find a program, so that case is excluded.
    when: (found) => !/^([\\/~]|[A-Za-z]:)/.test(found.groups[0] ?? '') && !printed(found, /subprocess\.py/),
    fix: ({ attempt, groups: [path = ''] }) =>
      sentences(
        msg('diagnosis.relative-path', '`{path}` is a relative path, so it starts from the working folder, `{cwd}`.', {
          path,
          cwd: attempt.start?.cwd ?? '',
        }),
        SCRIPT_FOLDER_FIX,
      ),
  },
  {
    evidence: FILE_ERROR,
    when: ({ attempt, groups: [path = ''] }) =>
      attempt.start?.cwd === '/' && path.startsWith('/') && !SYSTEM_FOLDER.test(`${path}/`),
    fix: ({ groups: [path = ''] }) =>
      sentences(
        msg(
          'diagnosis.root-folder',
          'The server probably builds `{path}` from its working folder. That is `/`, as it often is under a desktop host.',
          { path },
        ),
        SCRIPT_FOLDER_FIX,
      ),
    source: 'https://github.com/InditexTech/mcp-server-simulator-ios-idb/issues/5',
  },
];

/** Causes that look the same in every language. */
export const ANY_PROGRAM_CAUSES: ProcessCause[] = [
  ...WORKING_FOLDER_CAUSES,
  {
    evidence:
      /EADDRINUSE.*?:(\d+)$|Port (\d+) (?:was|is) already in use|[,:] ?(\d+)\)?: .*(?:address already in use|\b10048\b|port is already allocated)|EADDRINUSE:|address already in use|kind: AddrInUse|WinError 10048/i,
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
      /database is locked|already locked|locked by another|(?:could not|cannot|failed to|unable to) (?:set|acquire|obtain) (?:\w+ ){0,2}lock|another instance|already accessed by another/i,
    fix: msg(
      'diagnosis.locked.fix',
      'Another process holds its data, probably a copy of this server that a host has started. Stop that copy, or give this one other files.',
    ),
    source: 'https://github.com/pomazanbohdan/memory-mcp-1file/issues/41',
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
    fix: ({ groups: [name = ''] }) => passVariableFix(name),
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
