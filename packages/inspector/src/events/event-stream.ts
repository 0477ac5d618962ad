import { type CallOutcome, LONGEST_TIMER_MS, type Session, timeoutOf } from '@mcp-inspect/client';
import { formatDuration, msg } from '@mcp-inspect/i18n';
import { asNumber, asObject, type PlainObject } from '@mcp-inspect/json';
import { createFailure, DELIVERY_METHODS, idKey, META, streamStepOf } from '@mcp-inspect/protocol';

const MISSED_HEARTBEATS = 3;
const HEARTBEAT_MS = { min: 100, usual: 30_000, max: 86_400_000 };
const TERMINATED = createFailure('cancelled', msg('events.stream-terminated', 'The server ended the subscription.'));

interface StreamOptions {
  subscription?: number;
  isRaw?: boolean;
  signal?: AbortSignal;
  onStep?(step: string, params: PlainObject): void;
}

/** `termination` is the server's error, if it ended the subscription with one. */
export type StreamOutcome = CallOutcome & { termination?: PlainObject };

/** Holds an `events/stream` request open. It has no timeout: it is given up only when its heartbeats stop. */
export async function followStream(
  client: Session,
  params: string | undefined,
  { signal, onStep, ...options }: StreamOptions = {},
): Promise<StreamOutcome> {
  let id: string | undefined;
  let heartbeatMs: number | undefined;
  let termination: PlainObject | undefined;
  let timer: NodeJS.Timeout | undefined;
  let held = 0;
  let wasDebugged = client.mayBeDebugged;

  function watchForSilence() {
    clearTimeout(timer);
    const limitMs = heartbeatMs ? heartbeatMs * MISSED_HEARTBEATS : timeoutOf(client);
    // A frame that waits at a breakpoint holds up the heartbeats behind it, and a paused server sends none.
    if (held > 0 || !Number.isFinite(limitMs) || (heartbeatMs && client.mayBeDebugged)) return;
    const duration = formatDuration(limitMs);
    const text = heartbeatMs
      ? msg('events.stream-dead', 'The stream is dead: nothing came for {duration}, which is three heartbeats.', {
          duration,
        })
      : msg('events.stream-unconfirmed', 'The server did not send notifications/events/active within {duration}.', {
          duration,
        });
    timer = setTimeout(() => void call.cancel(createFailure('timeout', text)), Math.min(limitMs, LONGEST_TIMER_MS));
  }

  const stopObserving = client.conversation.observe((event, placements) => {
    if (event.type === 'hold' || event.type === 'release') {
      held = Math.max(0, held + (event.type === 'hold' ? 1 : -1));
      watchForSilence();
    } else if (wasDebugged !== client.mayBeDebugged) {
      wasDebugged = !wasDebugged;
      watchForSilence();
    }
    for (const { message } of placements) {
      if (message.method === DELIVERY_METHODS.push) id ??= message.id;
      const step = streamStepOf(message);
      if (!step || idKey(asObject(message.params._meta)[META.subscriptionId]) !== id) continue;
      if (step === 'active') {
        const granted = asNumber(message.params.heartbeatMs) ?? HEARTBEAT_MS.usual;
        heartbeatMs = Math.min(Math.max(granted, HEARTBEAT_MS.min), HEARTBEAT_MS.max);
      }
      onStep?.(step, message.params);
      if (step === 'terminated') termination = asObject(message.params.error);
      // The server's final result usually follows a termination at once, but it need not send one.
      if (step === 'terminated') setTimeout(() => isOpen && void call.cancel(TERMINATED), HEARTBEAT_MS.min);
      else watchForSilence();
    }
  });
  let isOpen = true;
  const call = client.call(DELIVERY_METHODS.push, params, { ...options, timeoutMs: Number.POSITIVE_INFINITY });
  const cancel = () => void call.cancel();
  signal?.addEventListener('abort', cancel);
  watchForSilence();
  const outcome = await call.done;
  isOpen = false;
  clearTimeout(timer);
  stopObserving();
  signal?.removeEventListener('abort', cancel);
  return { ...outcome, termination };
}
