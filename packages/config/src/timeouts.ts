import type { PlainObject } from '@mcp-inspect/json';
import type { Target } from '@mcp-inspect/protocol';
import { ANY_HOST, HOSTS, type Host } from './hosts.ts';

/** A smaller timeout was probably meant as seconds. Claude Code ignores such a value, and so do we. */
export const MIN_TIMEOUT_MS = 1000;
/** The most that Roo Code accepts. */
export const MAX_TIMEOUT_SECONDS = 3600;
const CODEX_SECONDS = { start: 30, tool: 120 };
/** Cline, Roo Code, Cherry Studio and Goose write these fields, and those hosts count "timeout" in seconds. */
const FIELDS_IMPLYING_SECONDS = ['autoApprove', 'alwaysAllow', 'transportType', 'isActive', 'baseUrl', 'cmd', 'uri'];

export const toNumber = (value: unknown): number => (typeof value === 'object' ? Number.NaN : Number(value));

function toMs(given: unknown, unit: number): number | undefined {
  const ms = Math.round(toNumber(given) * unit);
  return ms > 0 && ms < 2 ** 31 ? ms : undefined;
}

function readTimeout(fields: PlainObject, host: Host): number | undefined {
  const given = toNumber(fields.timeout);
  const isGuessedSeconds =
    given < MIN_TIMEOUT_MS || (given <= MAX_TIMEOUT_SECONDS && FIELDS_IMPLYING_SECONDS.some((name) => name in fields));
  if (host === ANY_HOST ? isGuessedSeconds : host.timeoutInSeconds) return toMs(given, 1000);
  return given < MIN_TIMEOUT_MS ? undefined : toMs(given, 1);
}

export function readTimeouts(fields: PlainObject, host: Host): Pick<Target, 'startTimeoutMs' | 'toolTimeoutMs'> {
  const defaults = host === HOSTS.codex ? CODEX_SECONDS : undefined;
  const timeoutMs = defaults ? undefined : readTimeout(fields, host);
  return {
    startTimeoutMs:
      toMs(fields.startup_timeout_sec, 1000) ??
      toMs(fields.startup_timeout_ms ?? fields.connectionTimeout, 1) ??
      (host.timeoutCoversStart ? timeoutMs : toMs(defaults?.start, 1000)),
    toolTimeoutMs: toMs(fields.tool_timeout_sec ?? defaults?.tool, 1000) ?? timeoutMs,
  };
}
