import { errorText } from '@mcp-inspect/i18n';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { X } from 'lucide-react';
import { create } from 'zustand';
import { IconButton } from './button.tsx';

const useToast = create<{ text?: string; failed?: boolean; cause?: unknown }>(() => ({}));
const dismiss = () => useToast.setState({ text: undefined });
let timer: ReturnType<typeof setTimeout> | undefined;

/** A failure stays until it is dismissed; other messages close by themselves. */
export function toast(text: string, { failed = false, cause }: { failed?: boolean; cause?: unknown } = {}): void {
  clearTimeout(timer);
  useToast.setState({ text, failed, cause });
  if (!failed) timer = setTimeout(dismiss, 2500);
}

/** Closes the toast if it shows an error of this class. */
export function dismissErrorToast(errorClass: new () => Error): void {
  if (useToast.getState().cause instanceof errorClass) dismiss();
}

/** Runs a user's action, and shows a toast if it fails. */
export async function attempt<Result>(action: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    toast(translate(errorText(error)), { failed: true, cause: error });
    return undefined;
  }
}

export function Toasts() {
  const { text, failed } = useToast();
  return (
    <div role="status" className="pointer-events-none fixed inset-x-0 bottom-4 z-50 flex justify-center">
      {text && (
        <div
          className={`pointer-events-auto flex max-w-xl items-center gap-2 rounded-lg border py-1 pr-1 pl-3 shadow-lg ${failed ? 'border-bad bg-bad-soft' : 'border-edge bg-surface'}`}
        >
          <span className="wrap-anywhere">{text}</span>
          <IconButton label={t('Dismiss')} icon={X} onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
