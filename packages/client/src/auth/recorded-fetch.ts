import { formatDuration, msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import type { UrlTarget } from '@mcp-inspect/protocol';
import {
  createFailure,
  failureText,
  type HeaderList,
  maskUrl,
  mergeHeaders,
  rememberSecret,
} from '@mcp-inspect/protocol';
import type { AuthPurpose, Recorder } from '@mcp-inspect/trace';
import { type HttpClient, readBody, withoutSecrets } from '../http/http-client.ts';
import { toFailure } from '../http/http-failure.ts';
import { DEFAULT_TIMEOUT_MS } from '../timeouts.ts';
import { maskOAuth } from './mask-oauth.ts';

const MAX_BYTES = 1_000_000;
const tooLarge = () =>
  createFailure('limit', msg('auth.answer-too-large', 'The answer is larger than 1 MB, which is the limit for OAuth.'));

/** A summary of one OAuth request, with secrets masked. `status` is absent if no response came. */
export interface OAuthRequest {
  purpose: AuthPurpose;
  url: string;
  seq?: number;
  status?: number;
  text?: string;
  /** Why no answer came. */
  noAnswer?: Translatable;
}

function purposeOf({ method, headers, url }: Request): AuthPurpose {
  if (method === 'POST') return headers.get('content-type')?.includes('json') ? 'registration' : 'token';
  return /\/\.well-known\/(oauth-authorization-server|openid-configuration)/.test(url) ? 'issuer' : 'resource';
}

/** The `fetch` that the SDK gets: its requests go through our HTTP client, and into the trace with secrets masked. */
export class RecordedFetch {
  readonly requests: OAuthRequest[] = [];
  private readonly secrets = new Set<string>();

  constructor(
    private readonly target: UrlTarget & { timeoutMs?: number },
    private readonly http: HttpClient,
    private readonly recorder: Recorder,
  ) {
    const { clientSecret } = target.oauth ?? {};
    if (!clientSecret) return;
    this.secrets.add(clientSecret);
    rememberSecret('client secret', clientSecret);
  }

  /** Masks the secrets in an OAuth URL or body. */
  mask(text: string): string {
    return this.scrub(maskOAuth(text, this.secrets));
  }

  /**
   * Masks a secret in a message. The message code and parameters are then dropped, because the parameters hold the
   * secret too.
   */
  scrubMessage(text: Translatable): Translatable {
    const scrubbed = this.scrub(text.english);
    return scrubbed === text.english ? text : verbatim(scrubbed);
  }

  /** Masks every secret that an earlier request or response contained. */
  private scrub(text: string): string {
    const decoded = [...this.secrets].map((secret) => new URLSearchParams(`_=${secret}`).get('_') ?? secret);
    return withoutSecrets(text, [...this.secrets, ...decoded]);
  }

  fetch = async (input: string | URL, init?: RequestInit): Promise<Response> => {
    const request = new Request(input, init);
    const summary: OAuthRequest = { purpose: purposeOf(request), url: maskUrl(request.url) };
    this.requests.push(summary);
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = this.target;
    const signal = timeoutMs === 0 ? new AbortController().signal : AbortSignal.timeout(timeoutMs);
    try {
      return await this.send(request, summary, signal);
    } catch (error) {
      summary.noAnswer = signal.aborted
        ? msg('auth.timeout', '{url} did not answer within {duration}.', {
            url: summary.url,
            duration: formatDuration(timeoutMs),
          })
        : failureText(toFailure(error, new URL(request.url)));
      // The SDK ignores any other kind of error, and would then report a later, less useful one.
      throw new TypeError(summary.noAnswer.english);
    }
  };

  private async send(request: Request, summary: OAuthRequest, signal: AbortSignal): Promise<Response> {
    const url = new URL(request.url);
    const body = request.body ? await request.text() : undefined;
    const own: HeaderList = [];
    request.headers.forEach((value, name) => void own.push([name, value]));
    // A gateway in front of the server needs the user's headers on OAuth requests too.
    const headers = url.origin === new URL(this.target.url).origin ? mergeHeaders(this.target.headers, own) : own;
    const auth = { auth: summary.purpose, text: body && this.mask(body) };
    // The SDK follows redirects itself, within one origin.
    const response = await this.http.sendOnce({ method: request.method, url, headers, body, signal, auth });
    const text = new TextDecoder().decode(await readBody(response, MAX_BYTES, tooLarge));
    const shown = response.scrub(body === undefined ? text : this.mask(text));
    if (shown) this.recorder.record({ type: 'http-body', request: response.seq, text: shown });
    Object.assign(summary, { seq: response.seq, status: response.status, text: shown });
    return new Response(text || null, { status: response.status, headers: response.headers });
  }
}
