import { encodeHeaderValue, mirroredHeaders } from '@mcp-inspect/client';
import { asArray, asObject, type PlainObject } from '@mcp-inspect/json';
import {
  type HeaderList,
  headerValue,
  isSubscriptionMethod,
  type Message,
  mergeHeaders,
  readFrame,
  statedRevision,
  subjectOf,
} from '@mcp-inspect/protocol';
import type { Recorder } from '@mcp-inspect/trace';
import { without } from './headers.ts';

/** Updates the `Mcp-*` headers after a body is edited. A modern server refuses a request if the two disagree. */
export class EditedHeaders {
  /** By name, as last listed. A tool's schema says which arguments are repeated in headers. */
  private readonly tools = new Map<unknown, { value: PlainObject }>();

  constructor(recorder: Recorder) {
    recorder.listen((_, messages = []) => {
      const listed = messages.flatMap(({ result }) => asArray(asObject(result).tools)).map(asObject);
      for (const value of listed) this.tools.set(value.name, { value });
    });
  }

  after(text: string, headers: HeaderList): HeaderList {
    const message = readFrame(text)[0] as Message;
    if (headerValue(headers, 'mcp-method') === undefined || message.method === undefined) return headers;
    const isUnlisted =
      isSubscriptionMethod(message.method) || (message.method === 'tools/call' && !this.tools.has(subjectOf(message)));
    const kept = without(headers, isUnlisted ? /^mcp-name$/i : /^mcp-(name|param-.*)$/i);
    const mirrored = mirroredHeaders(message, {
      find: (kind, name) => (kind === 'tools' ? this.tools.get(name) : undefined),
    });
    const revision = statedRevision(message);
    if (revision !== undefined) mirrored.push(['MCP-Protocol-Version', encodeHeaderValue(revision)]);
    return mergeHeaders(kept, mirrored);
  }
}
