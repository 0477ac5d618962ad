import { formatDuration, msg } from '@mcp-inspect/i18n';
import type { Failure, HeaderList, UrlTarget } from '@mcp-inspect/protocol';
import { createFailure, maskUrl } from '@mcp-inspect/protocol';
import type { TransportContext } from '../open-transport.ts';
import type { ConnectionSink, OutgoingFrame, Transport } from '../transport.ts';
import { defer } from '../waiting.ts';
import { HttpFailure, toFailure } from './http-failure.ts';
import { encodeHeaderValue } from './mirrored-headers.ts';
import { describeMissingReply, isEventStream } from './response-reader.ts';
import { staysOnOrigin } from './routes.ts';
import { ServerLink } from './server-link.ts';

/** The HTTP+SSE transport of 2024-11-05: one event stream from the server, whose first event names where to POST. */
export class SseTransport implements Transport {
  readonly name = 'sse';
  private readonly link: ServerLink;
  private readonly started = defer<Failure | undefined>();
  private startTimer?: NodeJS.Timeout;
  private endpoint?: URL;

  constructor(
    target: UrlTarget,
    private readonly context: TransportContext,
    private readonly sink: ConnectionSink,
  ) {
    this.link = new ServerLink(target, context, sink, (waiting) => {
      clearTimeout(this.startTimer);
      return sink.pauseTimeoutsDuring(waiting).finally(() => this.restartStartTimer());
    });
  }

  start(): Promise<Failure | undefined> {
    this.restartStartTimer();
    void this.listen()
      .catch((error) => toFailure(error, this.link.url))
      .then((failure) => (this.endpoint ? this.sink.lost(failure) : this.started.resolve(failure)));
    return this.started.promise;
  }

  async send({ seq, text, callerSignal }: OutgoingFrame): Promise<void> {
    const url = this.endpoint ?? this.link.url;
    const { revision } = this.context.conversation.connection;
    const headers: HeaderList = [['Content-Type', 'application/json']];
    if (revision !== undefined) headers.push(['MCP-Protocol-Version', encodeHeaderValue(revision)]);
    try {
      const response = await this.link.send({ method: 'POST', url, headers, body: text, frame: seq, callerSignal });
      await this.link.reader.read(response);
      if (response.status >= 300) this.sink.responseEnded(seq, describeMissingReply(response));
    } catch (error) {
      this.sink.responseEnded(seq, toFailure(error, url));
    }
  }

  async close(): Promise<void> {
    this.link.http.close();
  }

  private restartStartTimer(): void {
    const timeoutMs = this.sink.timeoutMs();
    if (timeoutMs === Number.POSITIVE_INFINITY) return;
    const text = msg('sse.no-endpoint', 'The server did not say where to send messages within {duration}.', {
      duration: formatDuration(timeoutMs),
    });
    const timeOut = () =>
      this.sink.timeoutMs() > timeoutMs
        ? this.restartStartTimer()
        : this.started.resolve(createFailure('timeout', text));
    this.startTimer = setTimeout(timeOut, timeoutMs).unref();
  }

  /** Resolves with why the stream ended. */
  private async listen(): Promise<Failure> {
    const { link } = this;
    const response = await link.send({
      method: 'GET',
      headers: [['Accept', 'text/event-stream']],
      callerSignal: link.http.signal,
    });
    const onEvent = (name: string, data: string) => {
      if (name !== 'endpoint') return;
      this.endpoint = this.checkedEndpoint(new URL(data, response.url));
      this.started.resolve(undefined);
    };
    await link.reader.read(response, { onEvent });
    if (!isEventStream(response) || response.status >= 300) return describeMissingReply(response);
    return createFailure(
      'network',
      msg('sse.stream-closed', '{url} closed its event stream.', { url: maskUrl(link.url.href) }),
    );
  }

  private checkedEndpoint(endpoint: URL): URL {
    const { origin, username, password } = this.link.url;
    if (staysOnOrigin(this.link.url, endpoint)) return Object.assign(endpoint, { username, password });
    const text = msg(
      'sse.other-origin',
      'The server asks for messages at {endpoint}, not at {origin}. Your headers are not sent to another origin.',
      { endpoint: endpoint.origin, origin },
    );
    const advice = msg(
      'sse.other-origin.advice',
      'Make the server announce only a path, such as `/messages`. Behind a proxy, it may build a whole address from its inner host and port.',
    );
    throw new HttpFailure(createFailure('refused', text, { advice }));
  }
}
