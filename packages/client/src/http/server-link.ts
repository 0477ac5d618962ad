import { type HeaderList, overriding } from '@mcp-inspect/protocol/headers';
import type { UrlTarget } from '@mcp-inspect/protocol/target';
import { Authorizer } from '../auth/authorizer.ts';
import type { Renewal } from '../auth/refusal.ts';
import type { TransportContext } from '../open-transport.ts';
import type { TransportSink } from '../transport.ts';
import { HttpClient, type HttpRequest, type HttpResponse } from './http-client.ts';
import { needsAuthorization, ResponseReader } from './response-reader.ts';

export interface LinkRequest extends Omit<HttpRequest, 'url'> {
  url?: URL;
  /** Aborts when nobody waits for the answer any more. A request without it is not worth asking a person to sign in. */
  wanted?: AbortSignal;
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
    /** Stops the clocks while a token is being got. */
    private readonly pausedDuring: <Value>(waiting: Promise<Value>) => Promise<Value>,
  ) {
    this.url = new URL(target.url);
    this.http = new HttpClient(context.recorder, target);
    this.reader = new ResponseReader(context.recorder, sink);
    this.authorizer = context.signIn && new Authorizer(target, context, context.signIn);
    if (target.insecure) this.http.noteOnce('Certificates are not checked: anyone on the way can pose as the server.');
  }

  /** Ours, then the token, then the user's, which replace any of the same name. */
  headers(own: HeaderList, token = this.authorizer?.token()): HeaderList {
    return overriding(token ? [...own, ['Authorization', `Bearer ${token}`]] : own, this.target.headers);
  }

  /** Throws an HttpFailure if signing in fails. A refusal that no token can mend is returned like any response. */
  async send({ url = this.url, wanted, ...request }: LinkRequest): Promise<HttpResponse> {
    const { authorizer } = this;
    const tried: Renewal[] = [];
    for (;;) {
      const token = authorizer?.token();
      const response = await this.http.send({ ...request, url, headers: this.headers(request.headers, token ?? '') });
      const isFromHome = response.url.origin === this.url.origin;
      if (!needsAuthorization(response) || !isFromHome || request.method === 'DELETE') return response;
      const refusal = { response, token, tried, wanted };
      if (!authorizer?.mayMend(refusal)) return response;
      // A refusal may be a stream that never ends.
      void this.reader.keep(response).catch(() => {});
      tried.push(await this.pausedDuring(authorizer.renew(refusal, this.http)));
      wanted?.throwIfAborted();
    }
  }
}
