import { setTimeout as sleep } from 'node:timers/promises';
import { findTargetProblem } from '@mcp-inspect/client/check-target';
import { applyChange } from '@mcp-inspect/client/investigation/remedy';
import { diagnose } from '@mcp-inspect/diagnosis/diagnose';
import { UserError } from '@mcp-inspect/i18n/errors';
import { asArray, asObject } from '@mcp-inspect/json/plain';
import { describeSyntaxProblem, findSyntaxProblem } from '@mcp-inspect/json/syntax';
import { maskHeaders, maskUrl } from '@mcp-inspect/protocol/mask';
import { type Message, readFrame } from '@mcp-inspect/protocol/message';
import { exchange } from '@mcp-inspect/trace/view/exchange-queries';
import type { CallsActions } from '../calls/calls-contract.ts';
import type { SessionActions } from '../contract.ts';
import { repeatActions } from '../repeat/repeat.ts';
import { forgetGrants } from '../state/grants.ts';
import { rememberTarget } from '../state/recents.ts';
import { watchActions } from '../watch/watch-actions.ts';
import type { LiveSession } from './live-session.ts';

export type LiveActions<Actions> = {
  [Name in keyof Actions]: Actions[Name] extends (params: infer Params) => infer Result
    ? (session: LiveSession, params: Params) => Result | Promise<Result>
    : never;
};

const COMPLETION_TIMEOUT_MS = 5000;
const QUICK_CALL_MS = 30;

function requireJson(what: string, text: string | undefined): void {
  const problem = text === undefined ? undefined : findSyntaxProblem(text);
  if (problem) throw new Error(`The ${what} are not JSON: ${describeSyntaxProblem(problem)}.`);
}

/** What the page can do with a session of our own. */
export const liveActions: LiveActions<
  Omit<SessionActions, keyof CallsActions | 'closeSession' | 'muteRule' | 'drafts' | 'saveDraft'>
> = {
  ...watchActions,
  ...repeatActions,

  restart(session, { protocol = session.client.target.protocol }) {
    const target = { ...session.client.target, protocol: protocol === 'auto' ? undefined : protocol };
    const problem = findTargetProblem(target);
    if (problem) throw new UserError(problem);
    session.client.target = target;
    void session.connect();
  },

  applyRemedy(session) {
    const { client } = session;
    const remedy = diagnose(client.conversation.connection)?.remedy;
    if (!remedy) return;
    applyChange(client, remedy.change);
    if (!client.launcher) rememberTarget(client.target);
    void session.connect();
  },

  disconnect: ({ client }) => client.close(),

  async signOut(session) {
    const { client } = session;
    // Ending the server's session takes the token.
    await client.close();
    if ('url' in client.target) forgetGrants(client.target.url);
    void session.connect();
  },

  cancelSignIn: ({ signIn }) => signIn.cancel(),

  refresh({ client, sync }, { kind }) {
    client.assertReady();
    void sync.refresh(kind);
  },

  async request(session, draft) {
    requireJson('params', draft.params);
    const { row, call } = session.request(draft);
    const outcome = await Promise.race([call.done, sleep(QUICK_CALL_MS)]);
    // A quick reply is drawn first, and the log follows with the next batch.
    if (!outcome?.reply) void call.done.then(() => session.changed('now'));
    return { row, ended: (outcome?.reply && exchange(session.view, { row })) || undefined };
  },

  previewRequest({ client }, { method, params }) {
    requireJson('params', params);
    const text = client.preview(method, params);
    const headers = client.transport?.headersFor?.(readFrame(text)[0] as Message);
    if (!headers || !('url' in client.target)) return { text };
    return { text, http: { url: maskUrl(client.target.url), headers: maskHeaders(headers) } };
  },

  sendText: (session, { text }) => ({ row: session.rowOf(session.client.sendText(text)) }),

  replay(session, { row }) {
    const { rows } = session.view.conversation;
    const { message } = session.view.entries.load(rows.first(row));
    if (!message || rows.from(row) !== 'client') throw new Error('Only what the client sent can be replayed.');
    const draft = session.draftOf(row);
    return { row: draft ? session.request(draft).row : session.rowOf(session.client.sendText(message.text)) };
  },

  cancel: (session, { row }) => session.cancel(row),

  async complete({ client }, { params }) {
    requireJson('params', params);
    // 2024-11-05 had completion, but no capability for it.
    const isOffered =
      'completions' in client.conversation.connection.serverCapabilities || client.revision === '2024-11-05';
    if (!client.isReady || !isOffered) return { values: [] };
    const { reply } = await client.call('completion/complete', params, { timeoutMs: COMPLETION_TIMEOUT_MS }).done;
    const values = asArray(asObject(asObject(reply?.result).completion).values);
    return { values: values.filter((value) => typeof value === 'string') };
  },

  answer: ({ questions }, { question, answer }) => questions.answer(question, answer),

  configure(session, { settings }) {
    requireJson('capabilities', settings.capabilities);
    session.sync.configure(settings);
    session.changed('now');
  },

  subscribe(session, { uri, subscribed }) {
    session.sync.subscribe(uri, subscribed);
    session.changed('now');
  },
};
