import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

export interface GuardOptions {
  /** The address that the user chose to listen on, if not loopback. */
  host?: string;
  allowedOrigins: string[];
}

const digest = (text: string) => createHash('sha256').update(text).digest();

export const tokensMatch = (given: string, token: string): boolean => timingSafeEqual(digest(given), digest(token));

/** Keeps other web pages out. Each check returns its refusal, if any. */
export class Guard {
  constructor(private readonly options: GuardOptions) {}

  /** Stops DNS rebinding. Any port passes, so that a tunnel or a remapped port works. */
  checkHost({ host = '' }: IncomingHttpHeaders): string | undefined {
    const name = /^(\[[\da-f:.]+\]|[^:]+)(:\d+)?$/i.exec(host)?.[1]?.toLowerCase() ?? '';
    const { host: chosen, allowedOrigins } = this.options;
    const known = [
      ...LOOPBACK_NAMES,
      chosen?.toLowerCase(),
      ...allowedOrigins.map((origin) => new URL(origin).hostname),
    ];
    // Rebinding needs a name, so an address is safe once the user listens beyond loopback.
    if (known.includes(name) || (chosen && isIP(name.replace(/^\[|\]$/g, '')))) return undefined;
    return `The Host check failed: ${JSON.stringify(host)} is not this machine's loopback. To use that name, start mcp-inspect with --allow-origin.`;
  }

  checkOrigin({ host, origin }: IncomingHttpHeaders): string | undefined {
    if (origin !== undefined && [`http://${host}`, ...this.options.allowedOrigins].includes(origin)) return undefined;
    return `The Origin check failed: ${JSON.stringify(origin ?? '')} is not this page's origin. To allow it, start mcp-inspect with --allow-origin.`;
  }

  checkSocket(headers: IncomingHttpHeaders): string | undefined {
    return this.checkHost(headers) ?? this.checkOrigin(headers);
  }
}
