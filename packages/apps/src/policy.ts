// From a resource's `_meta.ui` to the frame's Content-Security-Policy and `allow` attribute.
import { asArray, asObject, isObject, type PlainObject } from '@mcp-inspect/json';
import { APP_LIMITS } from './limits.ts';
import type { CspKey, HostProfile } from './profiles.ts';

export const CSP_KEYS: CspKey[] = ['connectDomains', 'resourceDomains', 'frameDomains', 'baseUriDomains'];
export type Csp = Partial<Record<CspKey, string[]>>;

const MAX_SOURCE_LENGTH = 200;
/** CSP's host-source, less the bare `*`. It leaves no room for a keyword, a second source or another directive. */
const HOST_SOURCE = /^((https?|wss?):\/\/)?(\*\.)?[a-z\d-]+(\.[a-z\d-]+)*(:(\d{1,5}|\*))?(\/[\w.~%@+/-]*)?$/i;

export const isDomain = (entry: unknown): entry is string =>
  typeof entry === 'string' && entry.length <= MAX_SOURCE_LENGTH && HOST_SOURCE.test(entry);

/** The entries of `csp` that are safe in a header, and that the host heeds. */
export function approvedCsp(ui: PlainObject, { ignoredCsp = [] }: HostProfile): Csp {
  const lists = CSP_KEYS.filter((key) => !ignoredCsp.includes(key)).map(
    (key) => [key, asArray(asObject(ui.csp)[key]).slice(0, APP_LIMITS.domains).filter(isDomain)] as const,
  );
  return Object.fromEntries(lists.filter(([, list]) => list.length > 0));
}

/** Compares the host and the port, and leaves the scheme and the path for the browser to judge. */
export function mayAllow(entry: string, url: URL): boolean {
  const [, host = '', port = ''] = /^(?:\w+:\/\/)?([^:/]+)(?::([\d*]+))?/.exec(entry.toLowerCase()) ?? [];
  const isPortAllowed = port === '*' || port === url.port || (url.port === '' && ['80', '443'].includes(port));
  return isPortAllowed && (host.startsWith('*.') ? url.hostname.endsWith(host.slice(1)) : url.hostname === host);
}

/** Whether the entry allows every address on the origin of `url`. */
export const allowsOrigin = (entry: string, url: URL): boolean =>
  entry.startsWith(`${url.protocol}//`) && !/\/\/.*\/./.test(entry) && mayAllow(entry, url);

/**
 * The specification's policy, without its `'self'` for anything that loads. A view's origin has no files, and on the
 * opaque origin `'self'` would mean our page.
 */
export function contentPolicy(csp: Csp, { allowsEval }: HostProfile): string {
  const { connectDomains = [], resourceDomains = [], frameDomains = [], baseUriDomains = [] } = csp;
  const directives = {
    'default-src': [],
    // The sample tells a library's test for `eval` from a real use of it.
    'script-src': ["'unsafe-inline'", "'report-sample'", ...(allowsEval ? ["'unsafe-eval'"] : []), ...resourceDomains],
    'style-src': ["'unsafe-inline'", ...resourceDomains],
    'img-src': ['data:', ...resourceDomains],
    'font-src': resourceDomains,
    'media-src': ['data:', ...resourceDomains],
    'connect-src': connectDomains,
    'frame-src': frameDomains,
    'base-uri': baseUriDomains.length > 0 ? baseUriDomains : ["'self'"],
    'object-src': [],
    'form-action': [],
  };
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(' ') || "'none'"}`)
    .join('; ');
}

export const PERMISSION_FEATURES = {
  camera: 'camera',
  microphone: 'microphone',
  geolocation: 'geolocation',
  clipboardWrite: 'clipboard-write',
};
export type Permission = keyof typeof PERMISSION_FEATURES;

export const requestedPermissions = (ui: PlainObject): Permission[] =>
  (Object.keys(PERMISSION_FEATURES) as Permission[]).filter((name) => isObject(asObject(ui.permissions)[name]));

export const allowAttribute = (permissions: Permission[]): string =>
  permissions.map((name) => PERMISSION_FEATURES[name]).join('; ');
