import {
  arrayText,
  asArray,
  asNumber,
  asObject,
  asString,
  itemsOf,
  membersOf,
  objectText,
  type PlainObject,
  parsePlain,
  sliceAt,
  stringAt,
  typeOf,
} from '@mcp-inspect/json';
import type { StopReason, ToolCall } from '../types.ts';
import { Answer, json, MAX_CALLS, type Members } from './answer.ts';

/** The members of a message that are streamed in pieces. */
const STREAMED = new Set(['content', 'refusal', 'reasoning_content', 'reasoning', 'reasoning_text']);
const STOPS = new Map<unknown, StopReason>([
  ['length', 'length'],
  ['content_filter', 'filtered'],
  ['sensitive', 'filtered'],
]);
/** GLM and DeepSeek report these failures only as a `finish_reason`. */
const FAILED = /^(network_error|insufficient_system_resource|aborted|model_context_window_exceeded)$/;

interface OpenCall {
  index?: number;
  id?: string;
  name: string;
  arguments: string;
  /** Its arguments are whole JSON, and its name came again: another call may be starting. */
  isRenamed?: boolean;
  lastPiece: string;
  /** Members that we do not know, such as Gemini's `extra_content`. */
  others: Members;
}

/** One of OpenRouter's `reasoning_details`. Its text comes in pieces, and its signature at the end. */
interface Detail {
  key: string;
  members: Members;
  pieces: Map<string, string>;
}

const isWhole = (call: OpenCall) => call.lastPiece.trimEnd().endsWith('}') && parsePlain(call.arguments) !== undefined;

const entriesAsJson = (strings: Map<string, string>) => [...strings].map(([key, text]) => [key, json(text)] as const);

/** Chat Completions. */
export class ChatAnswer extends Answer {
  private readonly streamed = new Map<string, string>();
  private readonly others: Members = new Map();
  private readonly details: Detail[] = [];
  private readonly open: OpenCall[] = [];

  protected readObject(parsed: PlainObject, text: string): void {
    if (Array.isArray(parsed.choices)) this.isRecognized = true;
    const choice = asObject(asArray(parsed.choices)[0]);
    // Kimi puts the usage in the choice.
    const usage = asObject(parsed.usage ?? choice.usage);
    this.count({
      input: usage.prompt_tokens,
      output: usage.completion_tokens,
      cached: asObject(usage.prompt_tokens_details).cached_tokens ?? usage.prompt_cache_hit_tokens,
      reasoning: asObject(usage.completion_tokens_details).reasoning_tokens,
    });
    if (choice.index) return;
    const member = choice.delta ? 'delta' : 'message';
    if (choice[member]) this.readMessage(asObject(choice[member]), sliceAt(text, ['choices', 0, member]), member);
    const reason = asString(choice.finish_reason) ?? '';
    if (choice.error || reason === 'error') this.error ??= sliceAt(text, ['choices', 0]);
    else if (FAILED.test(reason)) this.fail(reason);
    else if (reason || choice.message) this.stop = STOPS.get(reason) ?? 'end';
  }

  private readMessage(message: PlainObject, text: string | undefined, member: 'delta' | 'message'): void {
    // Some providers send the same reasoning under two names.
    this.add('reasoning', message.reasoning_content || message.reasoning || message.reasoning_text);
    this.add('text', message.content);
    this.add('text', message.refusal);
    for (const part of asArray(message.content)) this.add('text', asObject(part).text);
    for (const [key, valueText] of membersOf(text)) {
      const value = message[key];
      if (value === null || key === 'role') continue;
      if (key === 'tool_calls') for (const call of itemsOf(valueText)) this.readCall(call, member === 'message');
      else if (key === 'reasoning_details') for (const detail of itemsOf(valueText)) this.readDetail(detail);
      else if (!STREAMED.has(key)) this.others.set(key, valueText);
      else if (typeof value === 'string') this.streamed.set(key, (this.streamed.get(key) ?? '') + value);
    }
  }

  private readDetail(text: string): void {
    const { type, index } = asObject(parsePlain(text));
    const key = `${asString(type)} ${asNumber(index)}`;
    const last = this.details.at(-1);
    const continues = last?.key === key && type !== 'reasoning.encrypted';
    const detail: Detail = continues ? last : { key, members: new Map(), pieces: new Map() };
    if (!continues) this.details.push(detail);
    for (const [name, value] of membersOf(text)) {
      const piece = name === 'text' || name === 'summary' ? stringAt(value, []) : undefined;
      if (piece !== undefined) detail.pieces.set(name, (detail.pieces.get(name) ?? '') + piece);
      else if (!detail.members.has(name) || !['null', '""'].includes(value)) detail.members.set(name, value);
    }
  }

  /** A call's `index` may be missing or always 0, and its `id` missing, so neither alone tells calls apart. */
  private continuedCall(index: number | undefined, id: string | undefined, name: string, piece: string) {
    const candidates = this.open.filter((call) => index === undefined || call.index === index);
    const call = candidates.findLast((each) => id && each.id === id) ?? candidates.at(-1);
    if (!call?.name) return call;
    if (name && id && call.id && id !== call.id) return undefined;
    if (name && name !== call.name && call.arguments) return undefined;
    // `isWhole` parses all the arguments, so it is asked only where another call's could start.
    if (name) call.isRenamed = /^\s*(\{|$)/.test(piece) && isWhole(call);
    return call.isRenamed && piece.trim() ? undefined : call;
  }

  private readCall(text: string, isUnstreamed: boolean): void {
    // Each piece is compared with every call, and one event can hold any number of calls.
    if (this.open.length > MAX_CALLS || typeOf(text) !== 'object') return;
    const parsed = asObject(parsePlain(text));
    const [index, id] = [asNumber(parsed.index), asString(parsed.id) || undefined];
    const given = asObject(parsed.function);
    const name = asString(given.name) ?? '';
    // Some servers send an object in place of the string.
    const piece = asString(given.arguments ?? '') ?? sliceAt(text, ['function', 'arguments']) ?? '';
    let call = isUnstreamed ? undefined : this.continuedCall(index, id, name, piece);
    if (!call) {
      if (!name && !id && !piece) return;
      const last = this.open.at(-1);
      call = {
        index,
        name: !name && last?.isRenamed ? last.name : '',
        arguments: '',
        lastPiece: '',
        others: new Map(),
      };
      this.open.push(call);
    }
    call.id ??= id;
    if (name !== call.name) call.name += name;
    call.arguments += piece;
    call.lastPiece = piece || call.lastPiece;
    for (const [key, value] of membersOf(text)) {
      if (!['index', 'id', 'type', 'function'].includes(key) && value !== 'null') call.others.set(key, value);
    }
  }

  calls(): ToolCall[] {
    return this.withIds(this.open);
  }

  raw(): string {
    const calls = this.calls().map((call, index) => chatCallText(call, this.open[index]?.others));
    const details = this.details.map(({ members, pieces }) =>
      objectText(new Map([...members, ...entriesAsJson(pieces)])),
    );
    return objectText(
      new Map([
        ['role', json('assistant')],
        ['content', json(this.text)],
        ...entriesAsJson(this.streamed).filter(([key]) => key !== 'content' || !this.text),
        ...this.others,
        ['reasoning_details', details.length > 0 ? arrayText(details) : undefined],
        ['tool_calls', calls.length > 0 ? arrayText(calls) : undefined],
      ]),
    );
  }
}

export function chatCallText(call: ToolCall, others: Members = new Map()): string {
  // Servers that render a chat template parse the arguments, and refuse an empty string.
  const given = objectText({ name: json(call.name), arguments: json(call.arguments || '{}') });
  return objectText([['id', json(call.id)], ['type', json('function')], ['function', given], ...others]);
}
