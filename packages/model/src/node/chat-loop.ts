// One turn: a message, then the model's replies and the calls that they ask for, until the model answers.
import { type Call, unlessAborted } from '@mcp-inspect/client';
import { errorText, msg } from '@mcp-inspect/i18n';
import { objectText } from '@mcp-inspect/json';
import {
  type AttachmentRef,
  type CallAction,
  type CheckFields,
  type Decider,
  modelFailureText,
  note,
  type Recorder,
  type TurnOutcome,
  textFields,
} from '@mcp-inspect/trace';
import { type CallDecision, CHAT_LIMITS } from '../chat/chat-types.ts';
import { textPart } from '../parts.ts';
import { choiceLabel, endpointOf } from '../providers.ts';
import type { ModelFailure, ModelMessage, Turn } from '../types.ts';
import { fitToFormat, type Given, type GivenResult, givenFields, giveOutcome, giveText } from './chat-given.ts';
import { mayBeRepaired, REPAIRING, repair } from './chat-repair.ts';
import { argumentsToSend, type ChatTool, CUT_SHORT, checkArguments, notChecked } from './chat-tools.ts';
import type { CompleteOptions, Completer } from './model-options.ts';

/** A call that the model asked for. */
export interface ProposedCall {
  /** The `seq` of its event. */
  id: number;
  /** As the model wrote them. */
  name: string;
  arguments: string;
  /** Absent if no such tool was offered. */
  tool?: ChatTool;
  check: CheckFields;
}

export type Decided = CallDecision & { by: Decider };

export interface HandledCall extends ProposedCall {
  decision: Decided;
  result: GivenResult;
}

export interface TurnOptions extends Pick<CompleteOptions, 'onDelta' | 'onRetry'> {
  model: Completer;
  /** Of the trace that holds the chat. */
  recorder: Pick<Recorder, 'record'>;
  /** An eval's turns are not in the list of chats. */
  purpose: 'chat' | 'eval';
  text: string;
  attachments?: (AttachmentRef & { given: Given })[];
  system: string;
  /** From `offerTools`. To try another description, change a tool's `definition`. */
  tools: ChatTool[];
  /** How many requests the model gets. The calls of the last reply are recorded, but not run. */
  maxSteps?: number;
  /** To go on with a chat: its id, the turn before this one, and the `messages` of the turns up to that one. */
  chat?: number;
  parent?: number;
  history?: ModelMessage[];
  /** Stops the turn. */
  signal?: AbortSignal;
  /**
   * Asked about one call at a time. `run` sends nothing if the tool is unknown or the arguments are malformed: the
   * model is told instead. For the model's first choice alone, return `skip`.
   */
  decide(call: ProposedCall): Decided | Promise<Decided>;
  onReply?(reply: Turn): void;
  onResult?(call: HandledCall): void;
}

export interface TurnResult {
  outcome: TurnOutcome;
  /** With the outcome `failed`. */
  failure?: ModelFailure;
  /** A reply that was cut short is the last, and has no calls. */
  steps: { reply: Turn; calls: HandledCall[] }[];
  /** What this turn adds to the history. Every call in it has a result, however the turn ended. */
  messages: ModelMessage[];
}

const SKIP: Decided = { action: 'skip', by: 'rule' };
const STOPPED = msg('chat.stopped-before-check', 'The turn was stopped first.');
const TOO_MANY_CALLS = msg('chat.too-many-calls', 'Only the first {limit} calls of a reply are handled.', {
  limit: CHAT_LIMITS.callsPerStep,
});

class TurnRun {
  readonly id: number;
  private readonly signal: AbortSignal;
  private readonly maxSteps: number;
  private readonly steps: TurnResult['steps'] = [];
  private messages: ModelMessage[];

  constructor(private readonly options: TurnOptions) {
    const { recorder, purpose, chat, parent, text, system, model, attachments = [] } = options;
    this.signal = options.signal ?? new AbortController().signal;
    this.maxSteps = options.maxSteps ?? CHAT_LIMITS.defaultSteps;
    const attached = attachments.flatMap(({ kind, id, given }) => [
      ...(kind === 'resource' ? [textPart(`The resource ${id} is attached:`)] : []),
      ...(kind === 'view-context' ? [textPart(`The view of the tool ${id} reports what the user sees now:`)] : []),
      ...given.parts,
    ]);
    this.messages = [{ role: 'user', parts: [...attached, ...(text ? [textPart(text)] : [])] }];
    this.id = recorder.record({
      type: 'chat',
      step: 'ask',
      purpose,
      chat,
      parent,
      text,
      attachments: attachments.map((each) => ({ ...each, given: givenFields(each.given) })),
      model: choiceLabel(model.choice),
      system,
      tools: options.tools.map(({ name, tool, server }) => ({
        name,
        tool,
        server: server.label,
        session: server.session,
        connection: server.client.recorder === recorder ? undefined : server.client.conversation.connection.count,
      })),
      maxSteps: this.maxSteps,
    });
  }

  async run(): Promise<TurnResult> {
    const { model, recorder, purpose, system, onDelta, onRetry } = this.options;
    let { history = [] } = this.options;
    const tools = this.options.tools.map(({ name, definition }) => ({ name, definition }));
    const onStart = (request: number) => recorder.record({ type: 'chat', step: 'request', turn: this.id, request });
    while (!this.signal.aborted) {
      const messages = [...history, ...this.messages];
      const { seq, turn, failure } = await model.complete(
        { system: system || undefined, tools, messages },
        { recorder, purpose, signal: this.signal, onStart, onDelta, onRetry },
      );
      if (failure?.status !== undefined && !turn?.text && mayBeRepaired(failure, messages)) {
        recorder.record(note(REPAIRING));
        [history, this.messages] = [history.map(repair), this.messages.map(repair)];
        continue;
      }
      if (failure) return this.endEarly(turn, failure);
      this.options.onReply?.(turn);
      const calls: HandledCall[] = [];
      const isLast = this.steps.push({ reply: turn, calls }) >= this.maxSteps;
      // Providers refuse an empty message in a history.
      if (turn.text || turn.calls.length > 0) this.messages.push({ role: 'assistant', turn });
      if (turn.calls.length === 0) return this.end('answered');
      const wasSkipped = await this.handleCalls(seq, turn, calls, isLast);
      if (wasSkipped && !this.signal.aborted) return this.end(isLast ? 'max-steps' : 'skipped');
    }
    return this.end('stopped');
  }

  /** Keeps only the text of a cut reply: its calls have no results, and its reasoning has no signature. */
  private endEarly(partial: Turn | undefined, failure: ModelFailure): TurnResult {
    if (partial) this.steps.push({ reply: partial, calls: [] });
    if (partial?.text.trim())
      this.messages.push({ role: 'assistant', turn: { text: partial.text, reasoning: '', calls: [] } });
    return failure.code === 'cancelled' ? this.end('stopped') : this.end('failed', failure);
  }

  private end(outcome: TurnOutcome, failure?: ModelFailure): TurnResult {
    const problem = failure && textFields(modelFailureText(failure));
    this.options.recorder.record({ type: 'chat', step: 'end', turn: this.id, outcome, problem });
    return { outcome, failure, steps: this.steps, messages: this.messages };
  }

  /** Returns whether the turn ends with these calls. */
  private async handleCalls(request: number, reply: Turn, handled: HandledCall[], isLast: boolean) {
    const proposals = await this.propose(request, reply);
    let isSkipping = isLast;
    for (const [index, call] of proposals.entries()) {
      let decision: Decided = SKIP;
      if (!isSkipping && index >= CHAT_LIMITS.callsPerStep)
        decision = { action: 'refuse', reason: TOO_MANY_CALLS.english, by: 'rule' };
      else if (!isSkipping && !this.signal.aborted)
        decision = (await unlessAborted(Promise.resolve(this.options.decide(call)), this.signal)) ?? SKIP;
      isSkipping ||= decision.action === 'skip';
      const result = await this.carryOut(call, decision);
      const { status: outcome, isError, parts } = result;
      const ids = { turn: this.id, call: call.id };
      this.options.recorder.record({
        type: 'chat',
        step: 'result',
        ...ids,
        outcome,
        isError,
        given: givenFields(result),
      });
      this.messages.push({ role: 'tool', callId: reply.calls[index]?.id ?? '', name: call.name, parts, isError });
      handled.push({ ...call, decision, result });
      this.options.onResult?.({ ...call, decision, result });
    }
    return isSkipping;
  }

  private async propose(request: number, { calls, stopReason }: Turn): Promise<ProposedCall[]> {
    const checked = await Promise.all(
      calls.map(async ({ name, arguments: text }, index) => {
        const tool = this.options.tools.find((each) => each.name === name);
        if (tool && stopReason === 'length' && text.trim() === '') return { name, text, tool, check: CUT_SHORT };
        const check =
          index < CHAT_LIMITS.callsPerStep ? await this.check(name, tool, text) : notChecked(TOO_MANY_CALLS);
        return { name, text, tool, check };
      }),
    );
    return checked.map(({ name, text, tool, check }, index) => {
      const fields = { turn: this.id, request, index, name, text, check };
      const id = this.options.recorder.record({ type: 'chat', step: 'call', ...fields });
      return { id, name, arguments: text, tool, check };
    });
  }

  private async check(name: string, tool: ChatTool | undefined, text: string): Promise<CheckFields> {
    return (await unlessAborted(checkArguments(name, tool, text), this.signal)) ?? notChecked(STOPPED);
  }

  private async carryOut(call: ProposedCall, decision: Decided): Promise<GivenResult> {
    const { action, by } = decision;
    const edit =
      decision.action === 'edit'
        ? { text: decision.arguments, check: await this.check(call.name, call.tool, decision.arguments) }
        : undefined;
    const record = (action: CallAction, sent?: { seq: number; row: number; session?: string }) =>
      this.options.recorder.record({
        type: 'chat',
        step: 'decision',
        turn: this.id,
        call: call.id,
        action,
        by,
        ...edit,
        sent,
      });
    const unsent = (text: string, isError = true, recorded = action) => {
      record(recorded);
      return giveText(text, isError);
    };
    if (decision.action === 'answer') return unsent(decision.text, decision.isError ?? false);
    if (decision.action === 'refuse')
      return unsent(['This call was refused, and did not run.', decision.reason].join(' ').trim());
    if (action === 'skip' || this.signal.aborted)
      return unsent('This call did not run: the turn ended first.', true, 'skip');

    const { text, check } = edit ?? { text: call.arguments, check: call.check };
    if (!call.tool || check.fit === 'malformed') return unsent(`This call did not run. ${check.problems[0]?.text}`);
    const { server, tool } = call.tool;
    let sent: Call;
    try {
      const params = objectText({ name: JSON.stringify(tool), arguments: argumentsToSend(text) });
      server.client.assertReady();
      sent = server.call?.(params) ?? server.client.call('tools/call', params);
    } catch (error) {
      return unsent(`This call did not run. ${errorText(error).english}`);
    }
    const session = server.client.recorder === this.options.recorder ? undefined : server.session;
    record(action, { seq: sent.seq, row: server.client.conversation.rows.rowOf(sent.seq), session });
    if (!(await unlessAborted(sent.done, this.signal))) void sent.cancel();
    const result = fitToFormat(giveOutcome(await sent.done), endpointOf(this.options.model.choice).api);
    // The model would otherwise take the result for that of its own arguments.
    if (edit) result.parts.unshift(textPart(`The user changed the arguments to: ${text}`));
    return result;
  }
}

/** Starts a turn and records it. `id` is the turn's id in the views, such as `chatTurn`. */
export function runTurn(options: TurnOptions): { id: number; done: Promise<TurnResult> } {
  const run = new TurnRun(options);
  return { id: run.id, done: run.run() };
}
