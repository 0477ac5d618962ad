// The running side of a session's chats. What they show is read from the trace, by `chatQueries`.
import { defer } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import type { ModelMessage } from '@mcp-inspect/model';
import {
  type ChatTool,
  type Completer,
  type Decided,
  decideByRule,
  findMalformation,
  offerTools,
  type ProposedCall,
  runTurn,
  systemPromptOf,
} from '@mcp-inspect/model/node';
import type { LiveSession } from '../sessions/live-session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { fetchAttachments } from './attachments.ts';
import type { ChatDecision, ChatMessage } from './chat-contract.ts';
import { refreshTools, serversOf } from './chat-servers.ts';

const MAX_RUNNING_TURNS = 8;

interface EndedTurn {
  chat: number;
  parent?: number;
  messages: ModelMessage[];
}

interface RunningTurn {
  /** Absent until a new chat's first turn has begun. */
  chat?: number;
  stopping: AbortController;
  done?: Promise<unknown>;
  allowed: Set<ChatTool>;
  waiting?: { call: ProposedCall; resolve(decision: Decided): void };
}

export class Chats {
  private readonly ended = new Map<number, EndedTurn>();
  private readonly running = new Set<RunningTurn>();

  constructor(
    private readonly session: LiveSession,
    private readonly sessions: Sessions,
  ) {
    session.beforeClose.push(() => this.end([...this.running]));
  }

  /** Resolves once the turn has begun. If it is refused, nothing has been sent to the model. */
  async send(message: ChatMessage, model: Completer): Promise<{ chat: number; turn: number }> {
    this.assertCanSend(message);
    const turn: RunningTurn = { chat: message.chat, stopping: new AbortController(), allowed: new Set() };
    this.running.add(turn);
    try {
      return await this.begin(turn, message, model);
    } catch (error) {
      this.running.delete(turn);
      throw error;
    }
  }

  /** False if the call does not wait, such as after a double click, a decision in another tab, or Stop. */
  decide(id: number, decision: ChatDecision): boolean {
    const turn = [...this.running].find(({ waiting, stopping }) => waiting?.call.id === id && !stopping.signal.aborted);
    if (!turn?.waiting) return false;
    const { call, resolve } = turn.waiting;
    const malformation = decision.action === 'edit' ? findMalformation(decision.arguments) : undefined;
    if (malformation) throw new UserError(malformation);
    // Keep the call waiting, so that the user can restart the server and run it then.
    if (decision.action === 'run' || decision.action === 'edit') call.tool?.server.client.assertReady();
    if (decision.action === 'run' && decision.always && call.tool) turn.allowed.add(call.tool);
    turn.waiting = undefined;
    resolve({ ...decision, by: 'user' });
    return true;
  }

  /** Without `chat`, it stops the new chats whose first turn has not begun. */
  stop(chat?: number): Promise<void> {
    return this.end([...this.running].filter((turn) => turn.chat === chat));
  }

  /** Resolves when the turns have ended, so that the chat can go on at once. */
  private async end(turns: RunningTurn[]): Promise<void> {
    for (const { stopping } of turns) stopping.abort();
    await Promise.all(turns.map(({ done }) => done));
  }

  private assertCanSend({ chat, parent, text, attachments = [] }: ChatMessage): void {
    if (text.trim() === '' && attachments.length === 0)
      throw new UserError(msg('chat.empty', 'The message is empty. Write a question for the model.'));
    if (chat !== undefined && [...this.running].some((turn) => turn.chat === chat))
      throw new UserError(msg('chat.busy', 'The model is still answering in this chat. Wait for it, or press Stop.'));
    if (this.running.size >= MAX_RUNNING_TURNS)
      throw new UserError(
        msg('chat.too-many', '{limit} chats are already running on this server. Stop one of them first.', {
          limit: MAX_RUNNING_TURNS,
        }),
      );
    const belongs = (id: number | undefined) =>
      id === undefined || (chat !== undefined && this.ended.get(id)?.chat === chat);
    if (!belongs(chat) || !belongs(parent))
      throw new UserError(msg('chat.unknown', 'This session has no such chat or message. Start a new chat.'));
  }

  private historyUpTo(id: number | undefined): ModelMessage[] {
    const turns: EndedTurn[] = [];
    for (let turn = this.ended.get(id ?? 0); turn; turn = this.ended.get(turn.parent ?? 0)) turns.unshift(turn);
    return turns.flatMap(({ messages }) => messages);
  }

  private async begin(turn: RunningTurn, message: ChatMessage, model: Completer) {
    const { chat, parent, text, maxSteps, trustReadOnly } = message;
    const { signal } = turn.stopping;
    const servers = serversOf(
      this.sessions,
      this.session,
      message.servers.map(({ session }) => session),
    );
    await refreshTools(servers, signal);
    const attachments = await fetchAttachments(this.sessions, message.attachments ?? [], signal);
    if (signal.aborted)
      throw new UserError(msg('chat.stopped-before-sending', 'The message was not sent, because you stopped it.'));

    const choiceOf = ({ server }: ChatTool) => message.servers.find(({ session }) => session === server.session);
    const tools = offerTools(servers).filter((tool) => !choiceOf(tool)?.without?.includes(tool.tool));
    for (const tool of tools) if (choiceOf(tool)?.allow?.includes(tool.tool)) turn.allowed.add(tool);
    const { id, done } = runTurn({
      ...{ model, chat, parent, text, attachments, tools, maxSteps, signal },
      recorder: this.session.client.recorder,
      purpose: 'chat',
      system: message.system ?? systemPromptOf(servers),
      history: this.historyUpTo(parent),
      decide: (call) =>
        decideByRule(call, { isAllowed: (tool) => turn.allowed.has(tool), trustReadOnly }) ?? this.waitFor(turn, call),
    });
    turn.chat = chat ?? id;
    turn.done = done.then(({ messages }) => {
      this.ended.set(id, { chat: chat ?? id, parent, messages });
      this.running.delete(turn);
      this.session.changed('now');
    });
    this.session.changed('now');
    return { chat: turn.chat, turn: id };
  }

  private waitFor(turn: RunningTurn, call: ProposedCall): Promise<Decided> {
    const { promise, resolve } = defer<Decided>();
    turn.waiting = { call, resolve };
    this.session.changed('now');
    return promise;
  }
}
