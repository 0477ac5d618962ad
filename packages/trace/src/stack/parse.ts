import { GO_HEADER, GOROUTINE, PYTHON_HEADER, RUST_HEADER, StackGrouping } from './grouping.ts';
import { readPython } from './python.ts';
import { languageOfFrames, readAtFrames, readGo, readRust } from './runtimes.ts';
import { readablePart, type Stack, type StackError, type StackLanguage } from './stack.ts';

const GROUP = /^[\w.]*(?:ExceptionGroup|AggregateError)\b/;

function readErrors(lines: string[]): [StackLanguage, StackError[]] {
  const [first = ''] = lines;
  if (PYTHON_HEADER.test(first) || /^ {2}File "/.test(first)) return ['python', readPython(lines)];
  if (GO_HEADER.test(first) || GOROUTINE.test(first)) return ['go', readGo(lines)];
  if (RUST_HEADER.test(first)) return ['rust', readRust(lines)];
  return [languageOfFrames(lines), readAtFrames(lines)];
}

/**
 * SDKs wrap an error in their own, so the main error is the outermost one that passed through the server's code.
 * Java code wraps errors at every layer, so there it is the innermost one.
 */
function mainIndex(language: StackLanguage, errors: StackError[]): number {
  const isOwn = ({ frames }: StackError) => frames.some((frame) => frame.isOwn);
  const isSingle = (error: StackError) => isOwn(error) && !GROUP.test(error.message);
  const candidates = [language === 'jvm' ? errors.findLastIndex(isOwn) : errors.findIndex(isSingle)];
  return [...candidates, errors.findIndex(isOwn)].find((index) => index >= 0) ?? errors.length - 1;
}

/** Reads one group of `StackGrouping`. Undefined if it names no file. */
export function parseStack(lines: string[]): Stack | undefined {
  const [language, errors] = readErrors(lines.map(readablePart));
  if (!errors.some(({ frames }) => frames.some(({ file }) => file))) return undefined;
  return { language, errors, main: mainIndex(language, errors) };
}

/** Every stack trace in some output, with the range of its lines. `end` is the first line after it. */
export function findStacks(lines: string[]): { start: number; end: number; stack: Stack }[] {
  const grouping = new StackGrouping();
  const starts = lines.flatMap((line, at) => (grouping.joins(line, 0) ? [] : at));
  return starts.flatMap((start, index) => {
    const end = starts[index + 1] ?? lines.length;
    const stack = parseStack(lines.slice(start, end));
    return stack ? { start, end, stack } : [];
  });
}
