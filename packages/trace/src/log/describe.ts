import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { abridge, asArray, asObject, asString, sliceAt, withMember } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import { describeTarget, failureText } from '@mcp-inspect/protocol';
import { describeChatEvent } from '../chat-events.ts';
import { type EventOf, eventText, reasonOf, type TraceEvent } from '../events.ts';
import { describeRelease, withReason } from './holds.ts';
import { describeModelEnd, describeModelRetry } from './model-rows.ts';

/** A summary is made from at most this many characters of a message. */
const MAX_SUMMARY_INPUT = 20_000;

type Exit = Pick<EventOf<'process-exit'>, 'code' | 'signal'>;

export const describeExit = ({ code, signal }: Exit): Translatable =>
  signal
    ? msg('server.killed', 'The server was ended by {signal}.', { signal })
    : msg('server.exited', 'The server exited with code {code}.', { code: String(code) });

function describeProcess(event: EventOf<'process-start' | 'process-exit'>): Translatable {
  if (event.type === 'process-exit') {
    return event.signal
      ? msg('log.process-killed', 'The process was ended by {signal}', { signal: event.signal })
      : msg('log.process-exited', 'The process exited with code {code}', { code: String(event.code) });
  }
  const command = describeTarget(event);
  return event.pid
    ? msg('log.process-started-pid', 'Started {command} (pid {pid})', { command, pid: event.pid })
    : msg('log.process-started', 'Started {command}', { command });
}

function describeConnect(event: EventOf<'connect'>): Translatable {
  const { transport } = event;
  const label = event.tap
    ? msg('log.tapping', 'Tapping a host over {transport}', { transport })
    : msg('log.connecting', 'Connecting over {transport}', { transport });
  return withReason(label, reasonOf(event));
}

/** An event in one line; for a frame or a line of output, its whole text. */
export function describeEvent(event: TraceEvent): Translatable {
  switch (event.type) {
    case 'http-request':
      return verbatim(`${event.method} ${event.url}`);
    case 'model-retry':
      return describeModelRetry(event);
    case 'model-end':
      return describeModelEnd(event);
    case 'model-response':
    case 'http-response':
      return verbatim(`${event.status} ${event.statusText}`);
    case 'http-error':
      return failureText(event);
    case 'process-start':
    case 'process-exit':
      return describeProcess(event);
    case 'connect':
      return describeConnect(event);
    case 'ready':
      return msg('log.connected', 'Connected with protocol version {revision}', { revision: event.revision });
    case 'close':
      return event.failure ? failureText(event.failure) : msg('log.disconnected', 'Disconnected');
    case 'chat':
      return describeChatEvent(event);
    case 'abandon':
      return failureText(event.failure);
    case 'release':
      return typeof event.text === 'string' ? verbatim(event.text) : describeRelease(event);
    case 'app-open':
    case 'app-report':
    case 'auth':
    case 'investigation':
    case 'note':
    case 'subscription-start':
    case 'subscription-state':
      return eventText(event);
    default:
      // A newer trace may have event types with no text.
      return verbatim(asString(asObject(event).text) ?? JSON.stringify(event));
  }
}

/** The server's own error text in a reply or in a task's state. */
function serverErrorText({ result, error }: { result?: unknown; error?: unknown }): string | undefined {
  const { code, message } = asObject(error);
  if (error !== undefined) return `${code} ${message}`;
  const { isError, content } = asObject(result);
  return isError === true ? asString(asObject(asArray(content)[0]).text) : undefined;
}

/** The task state in a reply or notification, in any revision. */
export function describeTask({ kind, method, result, params }: Message): Translatable | undefined {
  if (kind !== 'response' && !method?.startsWith('notifications/tasks')) return undefined;
  const payload = kind === 'response' ? asObject(result) : params;
  const task = asObject(payload.task ?? payload);
  const { taskId, status } = task;
  if (typeof taskId !== 'string' || typeof status !== 'string') return undefined;
  const detail =
    serverErrorText({ result: task.result, error: task.error ?? undefined }) ?? asString(task.statusMessage);
  return detail
    ? msg('log.task-detail', 'Task {status}: {detail}', { status, detail })
    : msg('log.task', 'Task {status}', { status });
}

function describeReply(reply: Message): Translatable {
  const error = serverErrorText(reply);
  if (error !== undefined) return verbatim(error);
  return describeTask(reply) ?? verbatim(sliceAt(abridge(reply.text, MAX_SUMMARY_INPUT).text, ['result']) ?? '');
}

const abridgedParams = ({ text }: Message) => sliceAt(abridge(text, MAX_SUMMARY_INPUT).text, ['params']);

function summarizeLog(message: Message): string {
  const level = asString(message.params.level) ?? '';
  const logger = asString(message.params.logger) ?? '';
  const label = level && logger ? `${level} ${logger}` : level || logger;
  return `${label}: ${asString(message.params.data) ?? sliceAt(abridgedParams(message), ['data']) ?? ''}`;
}

function summarizeParams(message: Message): string {
  if (message.method === 'notifications/message') return summarizeLog(message);
  const params = abridgedParams(message);
  const shown = ['_meta', 'name'].reduce((text, key) => withMember(text, key, undefined), params ?? '{}');
  const summary =
    sliceAt(params, ['arguments']) ?? (message.kind === 'request' ? withMember(shown, 'uri', undefined) : shown);
  return summary === '{}' ? '' : summary;
}

/** A message's summary in the log: its arguments, params, result or error, without the method. */
export function describeMessage(message: Message): Translatable {
  if (message.fault) return verbatim(message.text);
  return message.kind === 'response' ? describeReply(message) : verbatim(summarizeParams(message));
}

/** Python's json.dumps writes Chinese as \u escapes, which nobody reads or types into a filter. */
export const decodeUnicodeEscapes = (text: string): string =>
  text.replace(/\\(?:\\|u([\da-fA-F]{4}))/g, (whole, code) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : whole,
  );

const decodeEscapes = (text: string): string =>
  decodeUnicodeEscapes(text).replace(/\\([\\"/nrt])/g, (_, mark) => (/[nrt]/.test(mark) ? ' ' : mark));

/** A row shows some strings as they were sent and others decoded, so both are searched. */
export const foldForSearch = (text: string): string =>
  (text.includes('\\') ? `${text} ${decodeEscapes(text)}` : text).toLowerCase();

/** All the text in which a filter looks for words. */
export function searchableText(event: TraceEvent): string {
  const headers = 'headers' in event && Array.isArray(event.headers) ? ` ${event.headers.flat().join(' ')}` : '';
  const action = event.type === 'release' ? ` ${describeRelease(event).english} at a breakpoint` : '';
  return foldForSearch(describeEvent(event).english + headers + action);
}
