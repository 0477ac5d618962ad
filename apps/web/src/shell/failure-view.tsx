import type { Failure } from '@mcp-inspect/trace/events';
import { describeTarget } from '@mcp-inspect/trace/target';
import { CircleAlert, Pencil, RotateCw } from 'lucide-react';
import { useSession, useSessionCall, useSessionId } from '../backend/session.ts';
import { Button } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy.tsx';
import { attempt } from '../ui/toasts.tsx';
import { showConnectScreen } from './route.ts';

export function RetryButtons() {
  const session = useSessionId();
  const call = useSessionCall();
  return (
    <div className="inline-flex gap-2 text-ink">
      <Button variant="primary" icon={RotateCw} onClick={() => attempt(() => call('restart', {}))}>
        Retry
      </Button>
      <Button icon={Pencil} onClick={() => showConnectScreen(session)}>
        Edit and retry
      </Button>
    </div>
  );
}

// A traceback ends with its cause.
const scrollToEnd = (element: HTMLElement | null) => element?.scrollTo(0, element.scrollHeight);

export function Stderr({ lines, className }: { lines: string[]; className: string }) {
  return (
    <section
      ref={scrollToEnd}
      aria-label="Last lines of stderr"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className={`wire overflow-auto rounded-md border px-3 py-2 ${className}`}
    >
      {lines.join('\n')}
    </section>
  );
}

/** Why a server never came up. */
export function FailureView({ failure }: { failure: Failure }) {
  const { target, live, overview } = useSession();
  const { message, stderr = [] } = failure;
  return (
    <div className="h-full overflow-auto">
      <div className="mx-auto max-w-4xl space-y-3 p-6">
        <div className="flex items-center gap-2">
          <CircleAlert size={18} className="text-bad" aria-hidden />
          <h2 className="flex-1 text-base font-semibold">
            {overview.transport === 'stdio' ? 'The server did not start' : 'Could not connect'}
          </h2>
          {live && <RetryButtons />}
        </div>
        <div className="space-y-1 rounded-md bg-bad-soft px-3 py-2">
          <p role="alert" className="font-medium wrap-anywhere whitespace-pre-wrap">
            {message}
          </p>
          {target && <p className="wire text-muted">{describeTarget(target)}</p>}
        </div>
        {stderr.length > 0 && (
          <div>
            <div className="flex items-center justify-between">
              <h3 className="caption">What it last wrote to stderr</h3>
              <CopyButton label="Copy stderr" text={stderr.join('\n')} />
            </div>
            <Stderr lines={stderr} className="max-h-64 bg-panel" />
          </div>
        )}
      </div>
    </div>
  );
}
