import { X } from 'lucide-react';
import { create } from 'zustand';
import { IconButton } from './button.tsx';

const useToast = create<{ text?: string; failed?: boolean }>(() => ({}));
const dismiss = () => useToast.setState({ text: undefined });
let timer: ReturnType<typeof setTimeout> | undefined;

/** A failure stays until it is dismissed; other news fades. */
export function toast(text: string, { failed = false } = {}): void {
  clearTimeout(timer);
  useToast.setState({ text, failed });
  if (!failed) timer = setTimeout(dismiss, 2500);
}

/** Takes back a message that no longer holds. */
export function dismissToast(text: string): void {
  if (useToast.getState().text === text) dismiss();
}

/** Runs what a click asked for, and shows its error if it fails. */
export async function attempt<Result>(action: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    toast((error as Error).message, { failed: true });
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
          <IconButton label="Dismiss" icon={X} onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
