import { compact, objectText, sliceAt, typeOf, withDefaults, withMember } from '@mcp-inspect/json';
import {
  type ClientSettings,
  defaultCapabilities,
  isModern,
  isRunMethod,
  META,
  SESSION_META,
} from '@mcp-inspect/protocol';
import { type Connection, frameText, type SendOptions } from './connection.ts';
import type { PendingRequest } from './pending-requests.ts';

export const declaredCapabilities = (settings: ClientSettings, revision: string): string =>
  compact(settings.capabilities ?? defaultCapabilities(revision, settings));

export const clientInfo = ({ name, version }: ClientSettings): string => JSON.stringify({ name, version });

/** The params of a request that was sent, without the `_meta` fields that the session adds to each request. */
export function reusableParams(requestText: string): string | undefined {
  const params = sliceAt(requestText, ['params']);
  const meta = sliceAt(params, ['_meta']);
  if (meta === undefined || typeOf(meta) !== 'object') return params;
  const rest = SESSION_META.reduce((text, key) => withMember(text, key, undefined), meta);
  return withMember(params, '_meta', rest === '{}' ? undefined : rest);
}

const isMalformedOnPurpose = (text: string | undefined) => text !== undefined && typeOf(text) !== 'object';

/** Writes requests: numbers them, and adds the `_meta` that their revision requires. */
export class RequestWriter {
  private lastId = 0;

  constructor(private readonly settings: () => ClientSettings) {}

  /**
   * Returns the text of the next request without sending it. `_meta` fields that the caller set are not overwritten.
   */
  preview(revision: string, method: string, params?: string): string {
    const id = String(this.lastId + 1);
    const full = this.withMeta(params && compact(params), this.metaFor(revision, method, id));
    return frameText({ id, method: JSON.stringify(method), params: full });
  }

  send(
    connection: Connection,
    revision: string,
    method: string,
    params?: string,
    { exactText, ...options }: SendOptions = {},
  ): PendingRequest {
    const text = exactText ?? this.preview(revision, method, params);
    if (exactText === undefined) this.lastId++;
    const request = connection.send(text, options).requests[0] as PendingRequest;
    this.reserve(request.message.id);
    return request;
  }

  /** Prevents later requests from reusing an id that was typed by hand. */
  reserve(id: string | undefined): void {
    if (/^\d{1,9}$/.test(id ?? '')) this.lastId = Math.max(this.lastId, Number(id));
  }

  private metaFor(revision: string, method: string, id: string): Record<string, string | undefined> {
    const progress = isRunMethod(method) ? { progressToken: id } : {};
    if (!isModern(revision)) return progress;
    const settings = this.settings();
    return {
      ...progress,
      [META.protocolVersion]: JSON.stringify(revision),
      [META.clientInfo]: clientInfo(settings),
      [META.clientCapabilities]: declaredCapabilities(settings, revision),
      [META.logLevel]: settings.logLevel && JSON.stringify(settings.logLevel),
    };
  }

  /** `params` is compact. */
  private withMeta(params: string | undefined, ours: Record<string, string | undefined>): string | undefined {
    const meta = sliceAt(params, ['_meta']);
    if (isMalformedOnPurpose(params) || isMalformedOnPurpose(meta) || Object.keys(ours).length === 0) return params;
    if (meta !== undefined) return withMember(params, '_meta', withDefaults(meta, ours));
    const opening = params === undefined || params === '{}' ? '{' : `${params.slice(0, -1)},`;
    return `${opening}"_meta":${objectText(ours)}}`;
  }
}
