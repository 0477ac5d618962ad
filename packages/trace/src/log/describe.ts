import { abridge } from '@mcp-inspect/json/abridge';
import { withMember } from '@mcp-inspect/json/compose';
import { asArray, asObject, asString } from '@mcp-inspect/json/plain';
import { sliceAt } from '@mcp-inspect/json/slices';
import type { Message } from '@mcp-inspect/protocol/message';
import { describeTarget } from '@mcp-inspect/protocol/target';
import type { TraceEvent } from '../events.ts';
import { describeRelease } from './holds.ts';

const SUMMARY_SOURCE = 20_000;

export function describeExit({ code, signal }: { code: number | null; signal: string | null }): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}

/** An event in one line; for a frame, its whole text. */
export function describeEvent(event: TraceEvent): string {
  switch (event.type) {
    case 'http-request':
      return `${event.method} ${event.url}`;
    case 'http-response':
      return `${event.status} ${event.statusText}`;
    case 'http-error':
      return event.message;
    case 'process-start':
      return `Started ${describeTarget(event)}${event.pid ? ` (pid ${event.pid})` : ''}`;
    case 'process-exit':
      return `The process ${describeExit(event)}`;
    case 'connect':
      return `${event.tap ? 'Tapping a host' : 'Connecting'} over ${event.transport}${event.reason ? `: ${event.reason}` : ''}`;
    case 'ready':
      return `Connected, speaking ${event.revision}`;
    case 'close':
      return event.failure?.message ?? 'Disconnected';
    case 'abandon':
      return event.failure.message;
    case 'release':
      return event.text ?? describeRelease(event);
    default:
      return asString(event.text) ?? JSON.stringify(event);
  }
}

/** What is wrong, in the server's words, with a reply or with the state of a task, which holds one. */
function complaintOf({ result, error }: { result?: unknown; error?: unknown }): string | undefined {
  const { code, message } = asObject(error);
  if (error !== undefined) return `${code} ${message}`;
  const { isError, content } = asObject(result);
  return isError === true ? asString(asObject(asArray(content)[0]).text) : undefined;
}

/** The state of the task that a reply or notification tells of, in either era. */
export function describeTask({ kind, method, result, params }: Message): string | undefined {
  if (kind !== 'response' && !method?.startsWith('notifications/tasks')) return undefined;
  const news = kind === 'response' ? asObject(result) : params;
  const task = asObject(news.task ?? news);
  if (typeof task.taskId !== 'string' || typeof task.status !== 'string') return undefined;
  const said = complaintOf({ result: task.result, error: task.error ?? undefined }) ?? asString(task.statusMessage);
  return `Task ${task.status}${said ? `: ${said}` : ''}`;
}

function describeReply(reply: Message): string {
  const { text } = reply;
  return complaintOf(reply) ?? describeTask(reply) ?? sliceAt(abridge(text, SUMMARY_SOURCE).text, ['result']) ?? '';
}

/** The part of a message that tells it from others of its method. */
export function describeMessage(message: Message): string {
  if (message.fault) return message.text;
  if (message.kind === 'response') return describeReply(message);
  const params = sliceAt(abridge(message.text, SUMMARY_SOURCE).text, ['params']);
  if (message.method === 'notifications/message') {
    const { level, logger, data } = message.params;
    const label = [asString(level), asString(logger)].filter(Boolean).join(' ');
    return `${label}: ${asString(data) ?? sliceAt(params, ['data']) ?? ''}`;
  }
  const shown = ['_meta', 'name'].reduce((text, key) => withMember(text, key, undefined), params ?? '{}');
  const gist =
    sliceAt(params, ['arguments']) ?? (message.kind === 'request' ? withMember(shown, 'uri', undefined) : shown);
  return gist === '{}' ? '' : gist;
}

/** Python's json.dumps writes Chinese as \u escapes, which nobody reads or types into a filter. */
export const decodeUnicodeEscapes = (text: string): string =>
  text.replace(/\\(?:\\|u([\da-fA-F]{4}))/g, (whole, code) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : whole,
  );

export const foldForSearch = (text: string): string =>
  (text.includes('\\u') ? `${text} ${decodeUnicodeEscapes(text)}` : text).toLowerCase();

/** All the text in which a filter looks for words. */
export function searchableText(event: TraceEvent): string {
  const headers = 'headers' in event && Array.isArray(event.headers) ? ` ${event.headers.flat().join(' ')}` : '';
  return foldForSearch(describeEvent(event) + headers);
}
