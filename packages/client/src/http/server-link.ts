import { msg } from '@mcp-inspect/i18n';
import type { UrlTarget } from '@mcp-inspect/protocol';
import { type HeaderList, mergeHeaders } from '@mcp-inspect/protocol';
import { Authorizer } from '../auth/authorizer.ts';
import type { Renewal } from '../auth/refusal.ts';
import type { TransportContext } from '../open-transport.ts';
import type { TransportSink } from '../transport.ts';
import { HttpClient, type HttpRequest, type HttpResponse } from './http-client.ts';
import { needsAuthorization, ResponseReader } from './response-reader.ts';
import { staysOnOrigin } from './routes.ts';

export interface LinkRequest extends Omit<HttpRequest, 'url'> {
  url?: URL;
  /**
   * Aborts when the caller stops waiting for the response. A request without this signal never asks the user to sign
   * in.
   */
  callerSignal?: AbortSignal;
}

/** What both HTTP transports share: requests to one server with the user's headers and token, signing in as needed. */
export class ServerLink {
  readonly url: URL;
  readonly http: HttpClient;
  readonly reader: ResponseReader;
  readonly authorizer?: Authorizer;

  constructor(
    private readonly target: UrlTarget,
    context: TransportContext,
    sink: TransportSink,
    /** Pauses timeouts while getting a token. */
    private readonly pauseTimeoutsDuring: <Value>(waiting: Promise<Value>) => Promise<Value>,
  ) {
    this.url = new URL(target.url);
    this.http = new HttpClient(context.recorder, target);
    this.reader = new ResponseReader(context.recorder, sink);
    this.authorizer = context.signIn && new Authorizer(target, context, context.signIn);
    if (target.insecure) {
      this.http.noteOnce(
        msg(
          'http.insecure',
          'Certificates are not checked, so another machine on the network could pretend to be the server.',
        ),
      );
    }
  }

  /** Our headers, then the token, then the user's headers. A user's header replaces any other of the same name. */
  headers(own: HeaderList, token = this.authorizer?.token()): HeaderList {
    return mergeHeaders(token ? [...own, ['Authorization', `Bearer ${token}`]] : own, this.target.headers);
  }

  /** Throws an HttpFailure if signing in fails. A 401 or 403 that a new token cannot fix is returned like any response. */
  async send({ url = this.url, callerSignal, ...request }: LinkRequest): Promise<HttpResponse> {
    const { authorizer } = this;
    const tried: Renewal[] = [];
    for (;;) {
      const token = authorizer?.token();
      const response = await this.http.send({ ...request, url, headers: this.headers(request.headers, token ?? '') });
      const isSameOrigin = staysOnOrigin(this.url, response.url);
      if (!needsAuthorization(response) || !isSameOrigin || request.method === 'DELETE') return response;
      const refusal = { response, token, tried, callerSignal };
      if (!authorizer?.canRenew(refusal)) return response;
      // Not awaited, because the body may be a stream that never ends.
      void this.reader.recordBody(response).catch(() => {});
      tried.push(await this.pauseTimeoutsDuring(authorizer.renew(refusal, this.http)));
      callerSignal?.throwIfAborted();
    }
  }
}
