import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { msg, type Translatable } from '@mcp-inspect/i18n';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

export interface GuardOptions {
  /** The address that the user chose to listen on, if not loopback. */
  host?: string;
  allowedOrigins: string[];
}

const digest = (text: string) => createHash('sha256').update(text).digest();

export const tokensMatch = (given: string, token: string): boolean => timingSafeEqual(digest(given), digest(token));

/**
 * Blocks requests from other web pages. Each check returns an error message, or undefined if the request is allowed.
 */
export class Guard {
  constructor(private readonly options: GuardOptions) {}

  /** Stops DNS rebinding. Any port passes, so that a tunnel or a remapped port works. */
  checkHost({ host = '' }: IncomingHttpHeaders): Translatable | undefined {
    const name = /^(\[[\da-f:.]+\]|[^:]+)(:\d+)?$/i.exec(host)?.[1]?.toLowerCase() ?? '';
    const { host: chosen, allowedOrigins } = this.options;
    const known = [
      ...LOOPBACK_NAMES,
      chosen?.toLowerCase(),
      ...allowedOrigins.map((origin) => new URL(origin).hostname),
    ];
    // DNS rebinding needs a host name. So any IP address is allowed if the user chose to listen beyond loopback.
    if (known.includes(name) || (chosen && isIP(name.replace(/^\[|\]$/g, '')))) return undefined;
    return msg(
      'guard.host',
      "The Host check failed: {host} is not this machine's loopback. To use that name, start mcp-inspect with --allow-origin.",
      { host: JSON.stringify(host) },
    );
  }

  checkOrigin({ host, origin }: IncomingHttpHeaders): Translatable | undefined {
    if (origin !== undefined && [`http://${host}`, ...this.options.allowedOrigins].includes(origin)) return undefined;
    return msg(
      'guard.origin',
      "The Origin check failed: {origin} is not this page's origin. To allow it, start mcp-inspect with --allow-origin.",
      { origin: JSON.stringify(origin ?? '') },
    );
  }

  checkSocket(headers: IncomingHttpHeaders): Translatable | undefined {
    return this.checkHost(headers) ?? this.checkOrigin(headers);
  }
}
