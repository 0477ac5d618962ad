// The stack traces of Node, Java, .NET, Go and Rust. All print the error first, and then the innermost frame.

import { percentDecoded } from '@mcp-inspect/json';
import { AT_FRAME, ERROR_HEADER, GO_HEADER, GOROUTINE, NODE_PLACE } from './grouping.ts';
import type { StackError, StackFrame, StackLanguage } from './stack.ts';

const JVM_FRAME = /^\s+at (\S+?) ?\((?:([\w$-]+\.(?:java|kt|scala|groovy))(?::(\d+))?|Native Method|Unknown Source)\)/;
const JVM_LIBRARY =
  /^(?:javax?|jakarta|jdk|sun|com\.sun|kotlinx?|scala|reactor|org\.(?:springframework|apache|codehaus|eclipse)|com\.fasterxml|tools\.jackson|io\.(?:modelcontextprotocol|netty))\./;
const DOTNET_FRAME = /^\s+at (.+\)) in (.+\.[cf]s):line (\d+)/;
const NODE_LIBRARY = /^node:|^internal[\\/]|node_modules|^\[|^<|^eval /;
const GO_LIBRARY =
  /[\\/](?:pkg[\\/]mod|vendor)[\\/]|@v\d|[\\/](?:go|go-?[\d.]+|libexec)[\\/]src[\\/]|^(?:runtime|net|reflect)\//i;
const RUST_LIBRARY = /[\\/]\.(?:cargo|rustup)[\\/]|^\/rustc\/|^library[\\/]/;
const CAUSE = /^\s*(?:Caused by: |Suppressed: |\[cause\]: |---> )(.*)/;

function pathOf(place: string): string {
  if (!place.startsWith('file://')) return place;
  return percentDecoded(place.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '').replace(/\?.*/, ''));
}

function nodeFrame(text: string): StackFrame {
  const call = text.replace(/^\s+at (?:async )?/, '').replace(/(?: \{|,)$/, '');
  const open = call.endsWith(')') ? call.indexOf(' (') : -1;
  const [name, place] = open < 0 ? [undefined, call] : [call.slice(0, open), call.slice(open + 2, -1)];
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(place) ?? [];
  if (!file) return { name: call, isOwn: false };
  return { name, file: pathOf(file), line: Number(line), isOwn: !NODE_LIBRARY.test(file) };
}

function atFrame(text: string): StackFrame {
  const [jvm, dotnet] = [JVM_FRAME.exec(text), DOTNET_FRAME.exec(text)];
  if (dotnet) return { name: dotnet[1], file: dotnet[2], line: Number(dotnet[3]), isOwn: true };
  if (!jvm) return nodeFrame(text);
  // The module or class loader comes before a slash.
  const name = (jvm[1] ?? '').replace(/^[^$]*\//, '');
  return { name, file: jvm[2], line: Number(jvm[3]) || undefined, isOwn: !!jvm[2] && !JVM_LIBRARY.test(name) };
}

export function languageOfFrames(lines: string[]): StackLanguage {
  if (lines.some((line) => JVM_FRAME.test(line))) return 'jvm';
  return lines.some((line) => DOTNET_FRAME.test(line) || /^ {3}at System\./.test(line)) ? 'dotnet' : 'node';
}

export function readAtFrames(lines: string[]): StackError[] {
  const hasExcerpt = NODE_PLACE.test(lines[0] ?? '');
  const start = hasExcerpt ? lines.findIndex((line, at) => at > 1 && ERROR_HEADER.test(line)) : 0;
  let error: StackError = { message: '', frames: [] };
  const errors = [error];
  for (const line of lines.slice(Math.max(start, 0))) {
    const cause = CAUSE.exec(line)?.[1] ?? (error.frames.length > 0 ? /^\s+(\w*Error: .*)/.exec(line)?.[1] : undefined);
    if (cause !== undefined) {
      error = { message: cause, frames: [] };
      errors.push(error);
    } else if (AT_FRAME.test(line)) error.frames.push(atFrame(line));
    else if (error.frames.length === 0 && !/^\s+\.\.\. \d+ /.test(line)) error.message += `\n${line}`;
  }
  for (const each of errors)
    each.message = each.message.trim().replace(/^Exception in thread "[^"]*" |^Unhandled [Ee]xception[.:] /, '');
  // A syntax error has its place only in the excerpt.
  const [first] = errors;
  if (hasExcerpt && first && !first.frames.some(({ isOwn }) => isOwn)) {
    const place = { ...nodeFrame(lines[0] ?? ''), code: lines[1]?.trim() };
    if (place.isOwn) first.frames.unshift(place);
  }
  return errors;
}

/** Reads only the first goroutine, which is the one that panicked. */
export function readGo(lines: string[]): StackError[] {
  const [start = 0, end] = lines.flatMap((line, at) => (GOROUTINE.test(line) ? at : []));
  const frames = lines.slice(start, end).flatMap((text, at): StackFrame | [] => {
    const [, file, line] = /^\t(.+\.(?:go|s)):(\d+)/.exec(text) ?? [];
    const name = lines[start + at - 1]?.replace(/\([^()]*\)$/, '');
    return file ? { name, file, line: Number(line), isOwn: !GO_LIBRARY.test(file) } : [];
  });
  const message = lines.slice(0, start || Number(GO_HEADER.test(lines[0] ?? ''))).join('\n');
  return [{ message: message.trim(), frames }];
}

export function readRust([header = '', ...lines]: string[]): StackError[] {
  const locate = (text: string, name?: string): StackFrame => {
    const [, file, line] = /^(.+?):(\d+)(?::\d+)?:?$/.exec(text) ?? [];
    return file ? { name, file, line: Number(line), isOwn: !RUST_LIBRARY.test(file) } : { name, isOwn: false };
  };
  const [, inlineMessage, place = ''] = /panicked at (?:'(.*)', )?(.*)/.exec(header) ?? [];
  const end = lines.findIndex((line) => /^stack backtrace:|^note: .*RUST_BACKTRACE/.test(line));
  const message = inlineMessage ?? (end < 0 ? lines : lines.slice(0, end)).join('\n').trim();
  const frames = lines.flatMap((line, at) => {
    const name = at > end && end >= 0 ? /^\s+\d+: +(?:0x[\da-f]+ - )?(.*)/.exec(line)?.[1] : undefined;
    return name ? locate(/^\s+at (.*)/.exec(lines[at + 1] ?? '')?.[1] ?? '', name) : [];
  });
  // Without debug information, only the first line has the place.
  const panicked = locate(place);
  const isListed = frames.some(({ file, line }) => line === panicked.line && file?.endsWith(panicked.file ?? ''));
  return [{ message, frames: isListed ? frames : [panicked, ...frames] }];
}
