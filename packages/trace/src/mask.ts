import type { HeaderList } from './events.ts';
import type { Target } from './target.ts';

export const MASK = '[masked]';

const SECRET_NAME =
  /authorization|cookie|secret|passw|credential|signature|bearer|token(?!s)|api.?key|access.?key|(^|[-_])(key|auth|jwt|pat|sig|pwd)($|[-_])/i;

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

export function maskHeaders(headers: HeaderList): HeaderList {
  return headers.map(([name, value]) => {
    if (!isSecretName(name)) return [name, /^location$/i.test(name) ? maskUrl(value) : value];
    const scheme = /^(Bearer|Basic|DPoP) /i.exec(value)?.[0] ?? '';
    return [name, scheme + MASK];
  });
}

/** Works on the text, so that the rest of the address stays as it was typed. */
export function maskUrl(url: string): string {
  return url
    .replace(/^([a-z][a-z\d+.-]*:\/\/)[^/?#]*@/i, `$1${MASK}@`)
    .replace(/([?&])([^=&#?]+)=[^&#]*/g, (pair, mark, name) => (isSecretName(name) ? `${mark}${name}=${MASK}` : pair));
}

export function maskEnv(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.keys(env).map((name) => [name, MASK]));
}

/** Masks `--api-key VALUE`, `TOKEN=VALUE`, `Authorization: VALUE` and credentials in URLs. */
export function maskArgs(args: string[]): string[] {
  return args.map((arg, index) => {
    const flag = /^--?([\w-]+)$/.exec(args[index - 1] ?? '')?.[1];
    if (flag && isSecretName(flag) && !arg.startsWith('-')) return MASK;
    const [prefix, name] = /^-{0,2}([\w-]+)(?:=|: ?(?!\/\/))/.exec(arg) ?? [];
    return name && isSecretName(name) ? prefix + MASK : maskUrl(arg);
  });
}

export function maskTarget(target: Target): Target {
  if ('url' in target) return { ...target, url: maskUrl(target.url), headers: maskHeaders(target.headers) };
  return { ...target, args: maskArgs(target.args), env: maskEnv(target.env) };
}
