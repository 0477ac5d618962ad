import type { Session } from '@mcp-inspect/client';
import { isListening, SESSION_EXPIRED } from '@mcp-inspect/client';
import { isLoopback } from '@mcp-inspect/protocol';
import type { TraceEvent } from '@mcp-inspect/trace';

const PAUSE_MS = { local: 200, remote: 3000, longest: 30_000 };

function isConnectionLoss(event: TraceEvent, phase: string): boolean {
  if (event.type === 'http-error') return event.code === 'ECONNREFUSED' && phase === 'ready';
  if (event.type !== 'close' && event.type !== 'abandon') return false;
  return event.failure?.kind === 'network' || [502, 503].includes(event.failure?.status ?? 0);
}

interface ReachabilityHandlers {
  onDown(): void;
  /** The server's port is open again. */
  onUp(): void;
  /** A local server lost its session and a new one began: it restarted between two polls. */
  onSessionRenewed(): void;
}

/** Detects when an HTTP server stops listening, and when it listens again. */
export class ReachabilityMonitor {
  isDown = false;
  private failedTries = 0;
  private hasExpired = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly client: Session,
    private readonly handlers: ReachabilityHandlers,
  ) {
    const { conversation } = client;
    conversation.observe((event) => {
      if (event.type === 'close') this.hasExpired = event.failure === SESSION_EXPIRED;
      if (event.type === 'ready' && this.hasExpired && this.timer && this.isLocal) handlers.onSessionRenewed();
      if (event.type === 'connect' || event.type === 'ready') this.isDown = false;
      else if (isConnectionLoss(event, conversation.connection.phase) && this.url) this.isDown = true;
      if (event.type === 'frame' && event.from === 'server' && conversation.connection.phase === 'ready')
        this.failedTries = 0;
    });
  }

  /** Undefined unless the server is an HTTP server that mcp-inspect did not start. */
  get url(): URL | undefined {
    const { target, launcher } = this.client;
    return 'url' in target && !launcher ? new URL(target.url) : undefined;
  }

  private get isLocal(): boolean {
    return isLoopback(this.url?.hostname ?? '');
  }

  start(): void {
    this.stop();
    const pause = this.isLocal ? PAUSE_MS.local : PAUSE_MS.remote;
    const timer = setTimeout(
      async () => {
        await this.poll(() => this.timer === timer);
        if (this.timer === timer) this.start();
      },
      Math.min(pause * 2 ** this.failedTries, PAUSE_MS.longest),
    );
    this.timer = timer;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private async poll(isStillPolling: () => boolean): Promise<void> {
    const { url } = this;
    const { connection } = this.client.conversation;
    const hasSettled = () => connection.phase === 'ready' || connection.phase === 'failed';
    // A remote server is polled only while it is down.
    if (!url || !hasSettled() || !(this.isLocal || this.isDown)) return;
    const isUp = await isListening(url);
    if (!isStillPolling() || !hasSettled()) return;
    if (!isUp) {
      this.failedTries = 0;
      if (this.isDown) return;
      this.isDown = true;
      this.handlers.onDown();
    } else if (this.isDown) {
      this.failedTries++;
      this.handlers.onUp();
    }
  }
}
