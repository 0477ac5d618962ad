import type { HeaderList } from './headers.ts';
import { shellWord } from './shell.ts';

export interface CommandTarget {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd?: string;
  /** Started as a desktop host would: with few variables, and in the root folder whatever `cwd` is. */
  desktop?: boolean;
  /** The command is an HTTP server. The page starts it, then connects to the address that it prints. */
  overHttp?: boolean;
}

/** How to sign in when the server asks. With no settings, mcp-inspect registers as a new client. */
export interface OAuthSettings {
  /** The id of a pre-registered client. */
  clientId?: string;
  clientSecret?: string;
  /** The path of a PEM private key, for `private_key_jwt`. */
  clientKey?: string;
  /** The client gets a token for itself, with no browser. */
  clientCredentials?: boolean;
  clientMetadataUrl?: string;
  /** Separated by spaces. */
  scope?: string;
  /** The port for the browser's redirect in a headless command. The page uses its own port. */
  callbackPort?: number;
}

export interface UrlTarget {
  url: string;
  headers: HeaderList;
  /** Detected when absent. */
  transport?: 'http' | 'sse';
  /** The path of a PEM file with more certificates to trust. */
  ca?: string;
  /** Skips certificate checks. */
  insecure?: boolean;
  oauth?: OAuthSettings;
}

/** A server, and how to connect to it. */
export type Target = (CommandTarget | UrlTarget) & {
  /** Its name in a config file. */
  name?: string;
  /** The protocol revision. It is negotiated when absent. */
  protocol?: string;
  /** The user's own timeout. 0 means none. */
  timeoutMs?: number;
  /** Timeouts from a host's config file: for startup, and for a tool call. `timeoutMs` overrides both. */
  startTimeoutMs?: number;
  toolTimeoutMs?: number;
};

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

export const isValidHttpUrl = (text: string): boolean => isUrl(text) && URL.canParse(text);

/** Whether a URL's `hostname` leads to this machine. The page's guard has a stricter list of its own. */
export const isLoopback = (hostname: string): boolean =>
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);

export function describeTarget(target: Target): string {
  return 'url' in target ? target.url : [target.command, ...target.args].map(shellWord).join(' ');
}
