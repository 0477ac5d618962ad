import { setTimeout as sleep } from 'node:timers/promises';
import { applyChange, findTargetProblem } from '@mcp-inspect/client';
import { diagnose } from '@mcp-inspect/diagnosis';
import { msg, UserError } from '@mcp-inspect/i18n';
import { asArray, asObject, describeSyntaxProblem, findSyntaxProblem } from '@mcp-inspect/json';
import { type Message, maskHeaders, maskUrl, readFrame } from '@mcp-inspect/protocol';
import { exchange } from '@mcp-inspect/trace';
import * as v from 'valibot';
import type { RequestPreview } from '../contract.ts';
import { flag, listKind, optionalText, text, wholeNumber } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import { stackSource } from '../source/stack-source.ts';
import { forgetGrants } from '../state/grants.ts';
import { rememberTarget } from '../state/recents.ts';
import type { LiveSession } from './live-session.ts';
import { sendProbes } from './probes.ts';

const COMPLETION_TIMEOUT_MS = 5000;
const QUICK_CALL_MS = 30;

export function requireJson(name: 'params' | 'capabilities', text: string | undefined): void {
  const found = text === undefined ? undefined : findSyntaxProblem(text);
  if (!found) return;
  const problem = describeSyntaxProblem(found);
  throw new UserError(
    name === 'params'
      ? msg('request.params-not-json', 'The params are not JSON: {problem}.', { problem })
      : msg('settings.capabilities-not-json', 'The capabilities are not JSON: {problem}.', { problem }),
  );
}

const row = wholeNumber;
/** `params` is JSON text. The session adds missing `_meta` members, and does not change the existing ones. */
const request = { method: text, params: optionalText, template: optionalText };

/** Operations on a session in which mcp-inspect is the client. */
export const liveOperations = {
  /** Takes a row and not a path, so that the page cannot ask for any file. */
  stackSource: operation({ row }, stackSource),

  /** Restarts the server, or reconnects to it. The log is kept. */
  restart: operation(
    { protocol: optionalText },
    (session: LiveSession, { protocol = session.client.target.protocol }) => {
      const target = { ...session.client.target, protocol: protocol === 'auto' ? undefined : protocol };
      const problem = findTargetProblem(target);
      if (problem) throw new UserError(problem);
      session.client.target = target;
      void session.connect();
    },
  ),

  /** Makes the change that the diagnosis of a failed connection offers, and connects again. */
  applyRemedy: operation({}, (session: LiveSession) => {
    const { client } = session;
    const remedy = diagnose(client.conversation.connection)?.remedy;
    if (!remedy) return;
    applyChange(client, remedy.change);
    rememberTarget(session.environment, client.launcher?.target ?? client.target);
    void session.connect();
  }),

  disconnect: operation({}, ({ client }: LiveSession) => client.close()),

  /** Forgets the server's tokens, and connects again. */
  signOut: operation({}, async (session: LiveSession) => {
    const { client } = session;
    // Close first: the request that ends the server's session needs the token.
    await client.close();
    if ('url' in client.target) forgetGrants(session.environment.stateFolder, client.target.url);
    void session.connect();
  }),

  cancelSignIn: operation({}, ({ signIn }: LiveSession) => signIn.cancel()),

  refresh: operation({ kind: listKind }, ({ client, sync }: LiveSession, { kind }) => {
    client.assertReady();
    void sync.refresh(kind);
  }),

  /** Sends what `check` sends, so that the page gets the same findings. */
  sendProbes: operation({}, ({ client }: LiveSession) => {
    client.assertReady();
    return sendProbes(client);
  }),

  /**
   * If the reply arrives quickly, it is returned in `ended`, so the page renders only once. Otherwise, query the row's
   * `exchange`.
   */
  request: operation(request, async (session: LiveSession, draft) => {
    requireJson('params', draft.params);
    const { row, call } = session.request(draft);
    const outcome = await Promise.race([call.done, sleep(QUICK_CALL_MS)]);
    // After a quick reply, the log can wait for the next batched update. Otherwise, update the page as soon as the call
    // ends.
    if (!outcome?.reply) void call.done.then(() => session.changed('now'));
    return { row, ended: (outcome?.reply && exchange(session.view, { row })) || undefined };
  }),

  previewRequest: operation(request, ({ client }: LiveSession, { method, params }): RequestPreview => {
    requireJson('params', params);
    const text = client.preview(method, params);
    const headers = client.transport?.headersFor?.(readFrame(text)[0] as Message);
    if (!headers || !('url' in client.target)) return { text };
    return { text, http: { url: maskUrl(client.target.url), headers: maskHeaders(headers) } };
  }),

  /** Sends any text as one frame, unchanged. */
  sendText: operation({ text }, (session: LiveSession, { text }) => ({ row: session.sendText(text) })),

  /** Sends a row's request again, under a new id. */
  replay: operation({ row }, (session: LiveSession, { row }) => {
    const { rows } = session.view.conversation;
    const { message } = session.view.entries.load(rows.delivered(row));
    if (!message || rows.from(row) !== 'client')
      throw new UserError(msg('replay.not-from-client', 'Only what the client sent can be replayed.'));
    const draft = session.draftOf(row);
    return { row: draft ? session.request(draft).row : session.sendText(message.text) };
  }),

  cancel: operation({ row }, (session: LiveSession, { row }) => session.cancel(row)),

  /** Sends `completion/complete`. It gives no values if the server has no completion. */
  complete: operation({ params: text }, async ({ client }: LiveSession, { params }) => {
    requireJson('params', params);
    // 2024-11-05 had completion, but no capability for it.
    const isSupported =
      'completions' in client.conversation.connection.serverCapabilities || client.revision === '2024-11-05';
    if (!client.isReady || !isSupported) return { values: [] };
    const { reply } = await client.call('completion/complete', params, { timeoutMs: COMPLETION_TIMEOUT_MS }).done;
    const values = asArray(asObject(asObject(reply?.result).completion).values);
    return { values: values.filter((value) => typeof value === 'string') };
  }),

  /**
   * The JSON text of the params of a waiting question, which may be large. Null if the question is no longer waiting.
   */
  questionParams: operation({ question: wholeNumber }, ({ questions }: LiveSession, { question }) =>
    questions.paramsOf(question),
  ),

  answer: operation(
    { question: wholeNumber, answer: v.union([v.object({ result: text }), v.object({ error: text })]) },
    ({ questions }: LiveSession, { question, answer }) => questions.answer(question, answer),
  ),

  subscribe: operation({ uri: text, subscribed: flag }, (session: LiveSession, { uri, subscribed }) => {
    session.sync.subscribe(uri, subscribed);
    session.changed('now');
  }),
};
