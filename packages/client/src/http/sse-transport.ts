import type { Failure } from '@mcp-inspect/trace/events';
import { maskUrl } from '@mcp-inspect/trace/mask';
import type { Recorder } from '@mcp-inspect/trace/recorder';
import type { UrlTarget } from '@mcp-inspect/trace/target';
import type { OutgoingFrame, Transport, TransportSink } from '../transport.ts';
import { defer } from '../waiting.ts';
import { HttpClient, HttpFailure, overriding, toFailure } from './http-client.ts';
import { describeMissingReply, isEventStream, ResponseReader } from './response-reader.ts';

/** The HTTP+SSE transport of 2024-11-05: one stream down, whose first event names where to POST. */
export class SseTransport implements Transport {
  readonly name = 'sse';
  private readonly url: URL;
  private readonly http: HttpClient;
  private readonly reader: ResponseReader;
  private endpoint?: URL;

  constructor(
    private readonly target: UrlTarget,
    recorder: Recorder,
    private readonly sink: TransportSink,
  ) {
    this.url = new URL(target.url);
    this.http = new HttpClient(recorder);
    this.reader = new ResponseReader(recorder, sink);
  }

  start(): Promise<Failure | undefined> {
    const started = defer<Failure | undefined>();
    void this.listen(() => started.resolve(undefined))
      .catch((error) => toFailure(error, this.url))
      .then((failure) => (this.endpoint ? this.sink.lost(failure) : started.resolve(failure)));
    return started.promise;
  }

  async send({ seq, text }: OutgoingFrame): Promise<void> {
    const url = this.endpoint ?? this.url;
    const headers = overriding([['Content-Type', 'application/json']], this.target.headers);
    try {
      const response = await this.http.send({ method: 'POST', url, headers, body: text, frame: seq });
      await this.reader.read(response);
      if (response.status >= 300) this.sink.exhausted(seq, describeMissingReply(response));
    } catch (error) {
      this.sink.exhausted(seq, toFailure(error, url));
    }
  }

  async close(): Promise<void> {
    this.http.close();
  }

  /** Resolves with why the stream ended. */
  private async listen(onEndpoint: () => void): Promise<Failure> {
    const headers = overriding([['Accept', 'text/event-stream']], this.target.headers);
    const response = await this.http.send({ method: 'GET', url: this.url, headers });
    await this.reader.read(response, (name, data) => {
      if (name !== 'endpoint') return;
      this.endpoint = this.checkedEndpoint(new URL(data, response.url));
      onEndpoint();
    });
    if (!isEventStream(response)) return describeMissingReply(response);
    return { kind: 'network', message: `${maskUrl(this.url.href)} closed its event stream.` };
  }

  private checkedEndpoint(endpoint: URL): URL {
    if (endpoint.origin === this.url.origin) return endpoint;
    const message = `The server asks for messages at ${endpoint.origin}, not at ${this.url.origin}. Your headers are not sent to another origin.`;
    throw new HttpFailure({ kind: 'refused', message });
  }
}
