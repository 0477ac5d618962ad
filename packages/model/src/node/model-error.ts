// Reads a provider's error: what it says, and how long it asks us to wait.
import { asArray, asNumber, asObject, asString, parsePlain } from '@mcp-inspect/json';
import { type HeaderList, headerValue } from '@mcp-inspect/protocol';

/** How much of an error is searched for its cause. */
export const MAX_READ = 20_000;

/** OpenAI says "try again in 1m2.5s", Kimi "try again after 3 seconds", and Gemini has a `retryDelay`. */
const WAIT = /(?:try again (?:in|after) |"retryDelay":\s*")(?:(\d+)h)?(?:(\d+)m(?!s))?(\d[\d.]*) ?(ms|s)/;

/** An error's message and its codes, in any provider's shape. A web page has neither. */
export function readError(body: string): { message: string; codes: string; status?: number } {
  const parsed = parsePlain(body);
  if (parsed === undefined) return { message: /^\s*</.test(body) ? '' : body.trim(), codes: '' };
  const outer = asObject(Array.isArray(parsed) ? parsed[0] : parsed);
  const error = { ...outer, ...asObject(outer.error) };
  // OpenRouter passes on the words of the provider behind it.
  const passedOn = asString(asObject(error.metadata).raw);
  const message = [error.message, outer.error, error.detail, error.msg].map(asString).find(Boolean) ?? body.trim();
  const reasons = asArray(error.details).map((detail) => asObject(detail).reason);
  return {
    message: passedOn ? `${message}: ${readError(passedOn.slice(0, MAX_READ)).message}` : message,
    codes: [error.param, error.code, error.status, ...reasons, error.type]
      .flatMap((code) => asString(code) ?? [])
      .join(' '),
    status: asNumber(error.code),
  };
}

function waitInWords(body: string): number {
  const [, hours = 0, minutes = 0, rest, unit] = WAIT.exec(body) ?? [];
  return (Number(hours) * 60 + Number(minutes)) * 60_000 + Number(rest) * (unit === 'ms' ? 1 : 1000);
}

/** In milliseconds. */
export function askedWait(headers: HeaderList, body: string): number | undefined {
  const after = headerValue(headers, 'retry-after') ?? '';
  const waits = [
    Number.parseFloat(headerValue(headers, 'retry-after-ms') ?? ''),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    waitInWords(body),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.round(wait));
}
