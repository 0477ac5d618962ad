import { t } from '@mcp-inspect/i18n/translate';

const MAX_SECONDS = 86_400;

/** Reads a typed timeout. Nothing typed means the default, and 0 means no timeout. */
export function readTimeout(typed: string): { timeoutMs?: number; error?: string } {
  if (!typed.trim()) return {};
  // A Chinese input method may type full-width digits.
  const seconds = Number(typed.normalize('NFKC'));
  if (seconds === 0 || (seconds >= 0.001 && seconds <= MAX_SECONDS)) return { timeoutMs: Math.round(seconds * 1000) };
  return { error: t('Enter a number of seconds up to {max}, or 0 for no timeout.', { max: MAX_SECONDS }) };
}

export const timeoutText = (timeoutMs: number | undefined): string =>
  timeoutMs === undefined ? '' : String(timeoutMs / 1000);
