import { clip } from '@mcp-inspect/json';
import type { OutputLine } from '@mcp-inspect/trace';
import type { CrashFormat, Language } from './causes/known-cause.ts';
import { LANGUAGES } from './causes/languages.ts';

/** Lines that runtimes and launchers print after an error: stacks, hints and exit notices. They are not causes. */
const TRAILING_NOISE = new RegExp(
  [
    /^\s|^$|^[\]})]|^- |^Require stack:|^Node\.js v\d|^Did you mean|^Emitted 'error'/,
    /^npm (error|ERR!|warn|notice)|^(note|hint|help):|^stack backtrace:|^Caused by:$|^exit status \d+$|^make.*\*\*\*/,
    /^\[(ERROR|INFO|WARNING)\]( *$| -+| BUILD| Total time| Finished| Failed to execute goal| To see| Re-run| For more| \[Help)/,
    /^(See|Run) '.*--help'|^operable program|^或批处理文件|^\ufffd|^RuntimeWarning: Enable tracemalloc|^Action:$|^Identify and stop/,
    /(shut(ting)? ?down( complete)?|failed to start( the)?( MCP)?( server)?|exiting|server (stopped|closed))\W*$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

export interface Crash {
  /** The index of the error's line in the output. */
  at: number;
  error: string;
  language?: Language;
  isBuild: boolean;
  /** False if the process printed more output afterwards, so it may have caught the error. */
  isLast: boolean;
  location?: { file: string; line: string; isOwn: boolean };
}

/** The index of the last line that is not a stack frame, a hint or an exit notice. */
export const lastMeaningfulLineIndex = (lines: OutputLine[]): number =>
  lines.findLastIndex(({ text }) => !TRAILING_NOISE.test(text));

/** The innermost stack frame in the server's own code, or else the innermost frame of any code. */
function locate(lines: OutputLine[], at: number, { frame, library, hasStackAbove }: CrashFormat): Crash['location'] {
  const above = lines.slice(0, at).reverse();
  const frames = (hasStackAbove ? above : [...lines.slice(at), ...above]).filter(({ text }) => frame.test(text));
  const own = frames.find(({ text }) => !library?.test(text));
  const [, file, line] = frame.exec((own ?? frames[0])?.text ?? '') ?? [];
  return file && line ? { file, line, isOwn: own !== undefined } : undefined;
}

function parseCrash(lines: OutputLine[], format: CrashFormat, language: Language): Crash | undefined {
  const isError = ({ text }: OutputLine) => format.error.test(text);
  const at = format.isBuild ? lines.findIndex(isError) : lines.findLastIndex(isError);
  if (at < 0) return undefined;
  const error = clip((format.error.exec(lines[at]?.text ?? '')?.[1] ?? lines[at + 1]?.text ?? '').trim());
  const location = locate(lines, at, format);
  const isFatal = lines.some(({ text }) => format.fatal?.test(text));
  if (format.isBuild)
    return format.fatal && !isFatal ? undefined : { at, error, language, location, isBuild: true, isLast: true };
  // Pydantic lists its fields below the error.
  const isLast = isFatal || lastMeaningfulLineIndex(lines) <= at || /validation errors? for/.test(error);
  // Many programs print "Error: …". Only a stack trace shows which language it comes from.
  return { at, error, language: location || isFatal ? language : undefined, location, isBuild: false, isLast };
}

/** The error that most likely ended the process. */
export function findCrash(lines: OutputLine[], isReady: boolean): Crash | undefined {
  const crashes = Object.values(LANGUAGES).flatMap((language) =>
    // If the server has answered, its build succeeded. Any compiler error then comes from a program that the server
    // ran.
    language.crashes.flatMap((format) =>
      isReady && format.isBuild ? [] : (parseCrash(lines, format, language) ?? []),
    ),
  );
  const last = crashes.filter(({ isLast }) => isLast);
  const likely = last.length > 0 ? last : crashes.sort((a, b) => b.at - a.at);
  return likely.find(({ language }) => language) ?? likely[0];
}
