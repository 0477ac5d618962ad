// The page's queries about chats. They also run in an exported page.
import { clip } from '@mcp-inspect/json';
import { eventText, type TraceView, type Usage } from '@mcp-inspect/trace';
import { modelExchange } from '../exchanges.ts';
import { chatIndexOf, type IndexedCall, type IndexedTurn } from './chat-index.ts';
import type {
  CallState,
  CallView,
  ChatLinks,
  ChatSummary,
  ChatTree,
  StepView,
  TurnNode,
  TurnSetup,
  TurnState,
  TurnView,
} from './chat-types.ts';

const TITLE_LENGTH = 80;

/** Calls are handled in order, so only the first one without a result is active. */
const activeCall = ({ calls }: IndexedTurn) => calls.find(({ result }) => !result);

function turnState(turn: IndexedTurn): TurnState {
  const active = activeCall(turn);
  return turn.end?.outcome ?? (active && !active.decision ? 'waiting' : 'running');
}

function callState(call: IndexedCall): CallState {
  if (call.result) return 'done';
  if (call.turn.end) return 'unfinished';
  if (call.decision) return 'running';
  return activeCall(call.turn) === call ? 'waiting' : 'queued';
}

function nodeOf({ conversation: { rows } }: TraceView, turn: IndexedTurn): TurnNode {
  const version = turn.requests.reduce((sum, request) => sum + rows.length(rows.rowOf(request)), turn.eventCount);
  return { id: turn.id, parent: turn.parent, state: turnState(turn), version };
}

/** Undefined if no reply reported any. */
export function sumUsage(all: (Usage | undefined)[]): Usage | undefined {
  const sum: Usage = {};
  for (const key of ['input', 'output', 'cached', 'reasoning'] as const) {
    for (const usage of all) if (usage?.[key] !== undefined) sum[key] = (sum[key] ?? 0) + usage[key];
  }
  return Object.keys(sum).length > 0 ? sum : undefined;
}

function viewOfCall(call: IndexedCall): CallView {
  const { turn: _turn, request: _request, resultSeq: _resultSeq, ...shown } = call;
  return { ...shown, state: callState(call) };
}

function viewOfStep(view: TraceView, turn: IndexedTurn, request: number): StepView {
  const exchange = modelExchange(view, request);
  const { text = '', reasoning = '', calls: written = [], usage, stopReason } = exchange?.turn ?? {};
  const handled = turn.calls.filter((call) => call.request === request).map(viewOfCall);
  const state: CallState = turn.end ? 'unfinished' : 'streaming';
  const calls =
    handled.length > 0 ? handled : written.map((call) => ({ state, name: call.name, arguments: call.arguments }));
  const isStreaming = !turn.end && !exchange?.hasEnded;
  const retry = isStreaming ? exchange?.retry : undefined;
  return {
    ...{ text, reasoning, calls, usage, stopReason, isStreaming },
    row: view.conversation.rows.rowOf(request),
    retry: retry && { cause: retry.failure.cause, delayMs: retry.delayMs, count: retry.attempt },
    durationMs: isStreaming ? undefined : exchange?.durationMs,
  };
}

function chats(view: TraceView): ChatSummary[] {
  return [...chatIndexOf(view).chats.values()].reverse().flatMap((turns) => {
    const [first, last] = [turns[0], turns.at(-1)];
    if (!first || !last || first.purpose !== 'chat') return [];
    const title = clip(first.text.trim() || (first.attachments[0]?.id ?? ''), TITLE_LENGTH);
    return { id: first.id, title, turnCount: turns.length, state: turnState(last) };
  });
}

function chat(view: TraceView, query: { id: number }): ChatTree | null {
  const index = chatIndexOf(view);
  const id = index.turns.get(query.id)?.chat;
  return id === undefined ? null : { id, turns: (index.chats.get(id) ?? []).map((turn) => nodeOf(view, turn)) };
}

function chatTurn(view: TraceView, query: { turn: number }): TurnView | null {
  const turn = chatIndexOf(view).turns.get(query.turn);
  if (!turn) return null;
  const { chat, purpose, text, attachments, model, toolCount, connection, otherConnections, end } = turn;
  const steps = turn.requests.map((request) => viewOfStep(view, turn, request));
  return {
    ...nodeOf(view, turn),
    ...{ chat, purpose, text, attachments, model, toolCount, connection, otherConnections, steps },
    usage: sumUsage(steps.map(({ usage }) => usage)),
    durationMs: end && end.t - turn.startedAt,
    problem: end?.problem && eventText(end.problem),
  };
}

function chatSetup(view: TraceView, { turn }: { turn: number }): TurnSetup | null {
  const ask = chatIndexOf(view).load(turn, 'ask');
  return ask ? { system: ask.system, tools: ask.tools, maxSteps: ask.maxSteps } : null;
}

/** `id` is a call's or, with `attachment`, a turn's. */
function chatGiven(view: TraceView, { id, attachment }: { id: number; attachment?: number }): string | null {
  const index = chatIndexOf(view);
  const holder =
    attachment === undefined
      ? index.load(index.calls.get(id)?.resultSeq, 'result')
      : index.load(id, 'ask')?.attachments[attachment];
  return holder?.given.text ?? null;
}

function chatLinks(view: TraceView, { row }: { row: number }): ChatLinks | null {
  const { rows } = view.conversation;
  const index = chatIndexOf(view);
  const call = index.callsByRow.get(row);
  const turn = call?.turn ?? index.turnsByRow.get(row);
  if (!turn) return null;
  const caused = call
    ? []
    : turn.calls.filter(({ request }) => [rows.rowOf(request), rows.rowOf(turn.id)].includes(row));
  return {
    chat: turn.chat,
    turn: turn.id,
    purpose: turn.purpose,
    causedBy: call && rows.rowOf(call.request),
    calls: caused.flatMap(({ sent, tool, name }) => (sent ? { tool: tool?.tool ?? name, ...sent } : [])),
  };
}

export const chatQueries = { chat, chatGiven, chatLinks, chatSetup, chats, chatTurn };
