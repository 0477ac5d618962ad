// Python's tracebacks: plain, chained, in groups, in Rich's boxes, and wrapped by Rich's log handler.
import { PYTHON_CHAIN, PYTHON_HEADER, RICH_LEVEL_MARGIN } from './grouping.ts';
import { readablePart, type StackError, type StackFrame } from './stack.ts';

const LIBRARY = /^<|site-packages|dist-packages|[\\/]lib[\\/]python\d|[\\/]archive-v\d+[\\/]/i;
const WINDOWS_LIBRARY = /(?:python|conda|envs\\)[^\\]*\\Lib\\/i;
const FRAME = /^\s*File ?"(.+?)", ?line ?(\d+)(?:, ?in ?(\S+))?/;
const BOX_TOP = /[╭┌+][─-]+ Traceback/;
const BOX_FRAME = /^(.+):(\d+) ?in ?(\S+)$/;
/** In an encoding that lacks the arrow, such as GBK, Python prints its escape. */
const BOX_CODE = /^(?:[❱>]|\\u2771) +\d+ [│| ]*(.*)/;
/** Wrapping takes away the indentation that tells the error from source code, so the error is known by its name. */
const ERROR_NAME = /^(?:(?:\w+\.)*_?[A-Z]\w*(?::(?: |$)|$)|[\w.]*error:(?: |$))/;
const RULE = /^\s*[╭╰┌└+][─+-]|^[─-]{20}/;
const GROUP_BAR = /^ {2,}\|(?: |$)/;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

const columnsOf = (text: string) => text.length + (text.match(WIDE)?.length ?? 0);

function frameOf([, file = '', line, name]: RegExpExecArray): StackFrame {
  return { name, file, line: Number(line), isOwn: !LIBRARY.test(file) && !WINDOWS_LIBRARY.test(file) };
}

/** Rich cuts a word that is longer than the line. Such a line is full, and has no space. */
function joinCutWords(lines: string[], width: number): string[] {
  const joined: string[] = [];
  let isCut = false;
  for (const line of lines) {
    joined.push(isCut && /^\S/.test(line) ? joined.pop() + line : line);
    // A wide character does not fit in the last column.
    const room = width - columnsOf(line);
    isCut = !line.includes(' ') && (room <= 0 || (room === 1 && columnsOf(line) > line.length));
  }
  return joined;
}

function messageOf(lines: string[], separator: string): string {
  const end = lines.findIndex((line) => PYTHON_CHAIN.test(line) || RULE.test(line));
  return (end < 0 ? lines : lines.slice(0, end)).join(separator).trim();
}

function withoutRightBorder(line: string): string {
  let end = line.length;
  while (end > 0 && ' │|'.includes(line.charAt(end - 1))) end--;
  return line.slice(0, end);
}

function readBox(header: string, body: string[]): StackError {
  const left = header.search(BOX_TOP);
  const width = withoutRightBorder(header).length - left;
  const lines = body.map((line) => withoutRightBorder(line).slice(left));
  const bottom = lines.findIndex((line) => RULE.test(line));
  const inside = (bottom < 0 ? lines : lines.slice(0, bottom)).map((line) => line.slice(2));
  const frames: StackFrame[] = [];
  let place = '';
  for (const line of joinCutWords(inside, width - 4)) {
    const [code, last] = [BOX_CODE.exec(line), frames[0]];
    if (code && last) last.code = code[1];
    place = code || !/^[^\s│|╭╰]/.test(line) ? '' : `${place} ${line}`.trim().slice(-2000);
    const found = BOX_FRAME.exec(place);
    if (!found) continue;
    frames.unshift(frameOf(found));
    place = '';
  }
  return { message: bottom < 0 ? '' : messageOf(joinCutWords(lines.slice(bottom + 1), width), ' '), frames };
}

function readWrapped(wrapped: string[]): StackError {
  const joined = joinCutWords(wrapped, Math.max(...wrapped.map(columnsOf)));
  const lines = joined.map((line) => line.replace(GROUP_BAR, ''));
  const starts = lines.flatMap((line, at) => (/^ {2}File\b/.test(line) ? at : []));
  const frames = starts.flatMap((at, index) => {
    const found = FRAME.exec(readablePart(lines.slice(at, starts[index + 1]).join(' ')));
    return found ? frameOf(found) : [];
  });
  const errorAt = lines.findIndex((line, at) => at > (starts.at(-1) ?? -1) && ERROR_NAME.test(line));
  return { message: errorAt < 0 ? '' : messageOf(lines.slice(errorAt), ' '), frames: frames.reverse() };
}

function readPlain(lines: string[]): StackError {
  const frames: StackFrame[] = [];
  for (const [at, line] of lines.entries()) {
    if (/^\S/.test(line)) return { message: messageOf(lines.slice(at), '\n'), frames };
    const [found, last] = [FRAME.exec(line), frames[0]];
    if (found) frames.unshift(frameOf(found));
    else if (last && /^ {4}/.test(line)) last.code ??= line.trim();
  }
  return { message: '', frames };
}

/** `logMargin` is the indentation that all lines of the stack trace share. */
function readSection([header = '', ...body]: string[], logMargin: number): StackError {
  if (!PYTHON_HEADER.test(header)) return readPlain([header, ...body]);
  if (BOX_TOP.test(header)) return readBox(header, body);
  if (logMargin >= RICH_LEVEL_MARGIN) return readWrapped(body.map((line) => line.slice(logMargin)));
  const margin = /^[\s|+]*/.exec(header)?.[0].length ?? 0;
  return readPlain(body.map((line) => (RULE.test(line) && margin > 0 ? line : line.slice(margin))));
}

export function readPython(lines: string[]): StackError[] {
  const starts = lines.flatMap((line, at) => (at === 0 || PYTHON_HEADER.test(line) ? at : []));
  const logMargin = Math.min(...lines.filter(Boolean).map((line) => line.search(/\S/)));
  const errors: StackError[] = [];
  // Python prints a cause before the error that it led to, but a group before its members.
  let insertAt = 0;
  for (const [index, start] of starts.entries()) {
    // The rule above a member may be wrapped after its number.
    const above = lines.slice(Math.max(0, start - (logMargin >= RICH_LEVEL_MARGIN ? 2 : 1)), start).join('');
    const isMember = /[─-] (?:\d+|Sub-exception #\d+) +[─-]/.test(above);
    if (isMember) insertAt++;
    else if (!/^\s*[|│]/.test(lines[start] ?? '')) insertAt = 0;
    errors.splice(insertAt, 0, readSection(lines.slice(start, starts[index + 1]), logMargin));
  }
  return errors;
}
