import { isSecretName, MASK, maskArgs, maskKeys, maskTarget, maskUrl, type Target } from '@mcp-inspect/protocol';

/**
 * Names that may mean a secret, but that `isSecretName` does not match. The pattern is broad: if a harmless value is
 * masked, the user only has to type it again.
 */
const MAYBE_SECRET = /pass|key|token|private|salt|seed|hook|licen[cs]e|(^|_)(pw|pin|otp|code|dsn|ak|sk|session)($|_)/i;
/** A word that is unlikely to be a secret key. Keys are long, or mix letters and digits. */
const PLAIN_WORD = /^(\p{L}{0,16}|\d{1,6}|\p{L}{1,6}\d{1,2})$/u;

/** Whether a variable is a setting such as `LOG_LEVEL=debug`, a path or a bare URL. False if unsure. */
function isPlain(name: string, value: string): boolean {
  if (isSecretName(name) || MAYBE_SECRET.test(name) || maskArgs([value])[0] !== value) return false;
  const isPath = /^(\/|\.\.?[\\/]|[A-Za-z]:[\\/]|https?:\/\/)/.test(value);
  const words = value.split(/[-_.,:/\\ ]/);
  return (isPath || value.length <= 32) && words.every((word) => PLAIN_WORD.test(word));
}

/** Masks only likely secrets. Ordinary variables keep their values, so that the target can be started again. */
export function maskSecretsOnly(target: Target): Target {
  const masked = maskTarget(target);
  if ('url' in target) return { ...masked, url: maskKeys(maskUrl(target.url)) };
  const env = Object.entries(target.env).map(([name, value]) => [name, isPlain(name, value) ? value : MASK]);
  return { ...masked, args: maskArgs(target.args).map(maskKeys), env: Object.fromEntries(env) };
}
