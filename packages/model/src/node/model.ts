import { setTimeout as sleep } from 'node:timers/promises';
import { Routes, withoutSecrets } from '@mcp-inspect/client';
import { parsePlain } from '@mcp-inspect/json';
import { maskUrl, rememberSecret, rememberSecretsOfRequest, secretsOfUrl } from '@mcp-inspect/protocol';
import { requestBody } from '../formats/requests.ts';
import { type Endpoint, endpointOf, keyFromVariables } from '../providers.ts';
import type { ModelChoice, ModelFailure, ModelRequest, ModelTool } from '../types.ts';
import { type Attempt, attempt, failureOfStatus, maskedHead, maskedHeaders } from './model-attempt.ts';
import { CANCELLED, noList, notAnAnswer, requestTooLarge, unsendableKey, waitLonger } from './model-failures.ts';
import { allHeaders, type Head, MAX_BODY_BYTES, type Outgoing, transfer } from './model-http.ts';
import { KEY_NAME, spellingsOf } from './model-key-filter.ts';
import type { CompleteOptions, Completer, Completion, ModelList, ModelOptions } from './model-options.ts';
import { keyMissing } from './model-refusals.ts';
import { completionUrl, formatHeaders, listUrl, modelNames } from './model-routes.ts';

const RETRIES = 2;
const FIRST_DELAY_MS = 500;
export const MAX_DELAY_MS = 60_000;
/** A reasoning model, or one on a slow machine, can be silent for minutes. */
const STALL_MS = 300_000;
const LIST_STALL_MS = 15_000;
const MAX_MODELS = 2000;

/** One model at one provider. Requests may run side by side. Idle connections close by themselves. */
export class Model implements Completer {
  readonly choice: ModelChoice;
  readonly endpoint: Endpoint;
  readonly #key?: string;
  private readonly keyVariable?: string;
  private readonly routes: Routes;
  private readonly retries: number;
  private readonly stallMs: number;

  /** Throws a `UserError` for a choice that cannot be used. It sends nothing. */
  constructor({ choice, key, variables = {}, ca, retries = RETRIES, stallMs = STALL_MS }: ModelOptions) {
    this.choice = choice;
    this.endpoint = endpointOf(choice);
    const found = key?.trim() ? undefined : keyFromVariables(this.endpoint, variables);
    this.#key = found?.key ?? (key?.trim() || undefined);
    this.keyVariable = found?.variable;
    this.routes = new Routes({ ca });
    this.retries = retries;
    this.stallMs = stallMs;
    // So that an export masks the key even where a server or the user repeated it.
    if (this.#key && spellingsOf([this.#key]).length > 0) rememberSecret(KEY_NAME, this.#key);
    rememberSecretsOfRequest(this.endpoint.url, []);
  }

  async complete(request: ModelRequest, options: CompleteOptions): Promise<Completion> {
    const { choice, endpoint } = this;
    const { recorder, purpose, signal } = options;
    const body = requestBody(choice, endpoint, request);
    const outgoing = { ...this.outgoing(completionUrl(endpoint, choice.model), request.tools), body, signal };
    const size = Buffer.byteLength(body);
    const isTooLarge = size > MAX_BODY_BYTES;
    const obstacle = isTooLarge ? requestTooLarge(size, MAX_BODY_BYTES) : this.obstacle(outgoing);
    const seq = recorder.record({
      type: 'model-request',
      provider: endpoint.provider?.id,
      api: endpoint.api,
      model: choice.model,
      url: outgoing.asked.url,
      headers: obstacle ? [] : maskedHeaders(allHeaders(outgoing), outgoing.secrets),
      text: isTooLarge ? '' : withoutSecrets(body, outgoing.secrets),
      purpose,
      ...(obstacle && { unsent: true }),
    });
    options.onStart?.(seq);
    const { turn, failure }: Attempt = obstacle ? { failure: obstacle } : await this.send(outgoing, seq, options);
    const calls = turn?.calls.length ? turn.calls.map(({ name }) => name) : undefined;
    recorder.record({ type: 'model-end', request: seq, failure, usage: turn?.usage, calls });
    return { seq, turn, failure } as Completion;
  }

  /** The names that the endpoint offers, sorted. This is not recorded, and is not tried again. */
  async listModels(): Promise<ModelList> {
    const outgoing = {
      ...this.outgoing(listUrl(this.endpoint), []),
      stallMs: Math.min(this.stallMs, LIST_STALL_MS),
    };
    let head: Head | undefined;
    let text = '';
    const read = () =>
      transfer(this.routes, outgoing, {
        onHead(given) {
          head = maskedHead(given, outgoing.secrets);
        },
        onText(piece) {
          text += piece;
          return undefined;
        },
      });
    const failure = this.obstacle(outgoing) ?? (await read())?.failure;
    if (failure) return { models: [], failure };
    if (head?.status === 404 || head?.status === 405)
      return { models: [], failure: noList(outgoing.asked, head.status) };
    if (head && head.status >= 300) return { models: [], failure: failureOfStatus(outgoing, head, text) };
    const models = modelNames(parsePlain(text));
    return models
      ? { models: models.slice(0, MAX_MODELS) }
      : { models: [], failure: notAnAnswer(outgoing.asked, text) };
  }

  private outgoing(url: URL, tools: readonly ModelTool[]): Outgoing {
    const { endpoint, keyVariable, stallMs } = this;
    const key = this.#key;
    const secrets = spellingsOf([key ?? '', ...secretsOfUrl(url)]);
    const shownUrl = withoutSecrets(maskUrl(url.href), secrets);
    const asked = { endpoint, url: shownUrl, model: this.choice.model, tools, hasKey: !!key, keyVariable };
    return { asked, url, headers: formatHeaders(endpoint.api, key), secrets, stallMs };
  }

  /** Why a request is not sent at all. */
  private obstacle({ asked, signal }: Outgoing): ModelFailure | undefined {
    if (signal?.aborted) return CANCELLED;
    if (!this.#key) return this.endpoint.needsKey ? keyMissing(asked) : undefined;
    return /[^!-~]/.test(this.#key) ? unsendableKey(asked) : undefined;
  }

  private async send(outgoing: Outgoing, seq: number, options: CompleteOptions): Promise<Attempt> {
    const { recorder, signal } = options;
    for (let retries = 0; !signal?.aborted; retries++) {
      const outcome = await attempt(this.routes, outgoing, seq, options);
      const { failure, isPassing, waitMs } = outcome;
      if (!failure || !isPassing) return outcome;
      if (waitMs && (waitMs > MAX_DELAY_MS || retries >= this.retries)) return { failure: waitLonger(failure, waitMs) };
      if (retries >= this.retries) return outcome;
      // The jitter keeps the parallel runs of an eval from coming back together.
      const delayMs =
        waitMs ?? Math.min(MAX_DELAY_MS, Math.round(FIRST_DELAY_MS * 3 ** retries * (1 + Math.random() / 2)));
      recorder.record({ type: 'model-retry', request: seq, failure, delayMs });
      options.onRetry?.(failure, delayMs);
      await sleep(delayMs, undefined, { signal }).catch(() => {});
    }
    return { failure: CANCELLED };
  }
}
