import { clip } from '@mcp-inspect/json';
import { findStacks, mainError, type OutputLine, throwingFrame } from '@mcp-inspect/trace';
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

type FoundStack = ReturnType<typeof findStacks>[number];

function locateBuildError(lines: OutputLine[], at: number, place: RegExp): Crash['location'] {
  const [, file, line] = lines.slice(at).flatMap(({ text }) => place.exec(text) ?? []);
  return file && line ? { file, line, isOwn: true } : undefined;
}

/** Where the stack trace around a line was thrown. `stacks` are those in the language of that line. */
function locateThrow(stacks: FoundStack[], at: number): Crash['location'] {
  const stack = stacks.find(({ start, end }) => start <= at && at < end)?.stack;
  const frame = stack && throwingFrame(mainError(stack));
  return frame?.file ? { file: frame.file, line: String(frame.line), isOwn: frame.isOwn } : undefined;
}

function parseCrash(
  lines: OutputLine[],
  format: CrashFormat,
  language: Language,
  stacks: FoundStack[],
): Crash | undefined {
  const isError = ({ text }: OutputLine) => format.error.test(text);
  const at = format.isBuild ? lines.findIndex(isError) : lines.findLastIndex(isError);
  if (at < 0) return undefined;
  const error = clip((format.error.exec(lines[at]?.text ?? '')?.[1] ?? lines[at + 1]?.text ?? '').trim());
  const location = format.place ? locateBuildError(lines, at, format.place) : locateThrow(stacks, at);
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
  const stacks = findStacks(lines.map(({ text }) => text));
  const stacksIn = (name: string) => stacks.filter(({ stack }) => stack.language === name);
  const crashes = Object.entries(LANGUAGES).flatMap(([name, language]) =>
    // If the server has answered, its build succeeded. Any compiler error then comes from a program that the server
    // ran.
    language.crashes.flatMap((format) =>
      isReady && format.isBuild ? [] : (parseCrash(lines, format, language, stacksIn(name)) ?? []),
    ),
  );
  const last = crashes.filter(({ isLast }) => isLast);
  const likely = last.length > 0 ? last : crashes.sort((a, b) => b.at - a.at);
  return likely.find(({ language }) => language) ?? likely[0];
}
