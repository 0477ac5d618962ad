import {
  arrayText,
  asNumber,
  asObject,
  asString,
  compact,
  isObject,
  itemsOf,
  membersOf,
  objectText,
  type PlainObject,
  parsePlain,
  sliceAt,
} from '@mcp-inspect/json';
import type { StopReason, ToolCall } from '../types.ts';
import { Answer, json, type Members, sum } from './answer.ts';

interface Block {
  type?: string;
  id?: string;
  name: string;
  members: Members;
  /** The members that are streamed in pieces. */
  strings: Map<string, string>;
  streamedInput: string;
}

const STREAMED = ['text', 'thinking', 'signature'];
const STOPS = new Map<unknown, StopReason>([
  ['max_tokens', 'length'],
  ['refusal', 'filtered'],
]);

/** For formats that take arguments only as an object. Text that is not one is wrapped, so the model still sees it. */
export function argumentsObject(text: string): string {
  if (!text.trim()) return '{}';
  return isObject(parsePlain(text)) ? compact(text) : objectText({ INVALID_JSON: json(text) });
}

/** Anthropic's Messages. */
export class AnthropicAnswer extends Answer {
  private readonly blocks: Block[] = [];
  private readonly byIndex = new Map<number | undefined, Block>();

  protected readObject(event: PlainObject, text: string): void {
    const { type, index } = event;
    if (type === 'message' || (!type && Array.isArray(event.content))) {
      for (const block of itemsOf(sliceAt(text, ['content']))) this.startBlock(block);
      this.readUsage(event.usage);
      this.readStop(event.stop_reason);
    } else if (type === 'message_start') this.readUsage(asObject(event.message).usage);
    else if (type === 'content_block_start') {
      this.byIndex.set(asNumber(index), this.startBlock(sliceAt(text, ['content_block']) ?? '{}'));
    } else if (type === 'content_block_delta') {
      const block = this.byIndex.get(asNumber(index));
      if (block) this.addPieces(block, asObject(event.delta));
    } else if (type === 'message_delta') {
      const reason = asObject(event.delta).stop_reason;
      if (reason) this.readStop(reason);
      this.readUsage(event.usage);
    } else if (type === 'message_stop') this.stop ??= 'end';
    else return;
    this.isRecognized = true;
  }

  private readStop(reason: unknown): void {
    if (reason === 'model_context_window_exceeded') this.fail(reason);
    else this.stop = STOPS.get(reason) ?? 'end';
  }

  private readUsage(given: unknown): void {
    const {
      input_tokens,
      cache_read_input_tokens: cached,
      cache_creation_input_tokens,
      output_tokens,
    } = asObject(given);
    const input = input_tokens === undefined ? undefined : sum(input_tokens, cached, cache_creation_input_tokens);
    // A later event may repeat the input as 0, or without the cached part.
    const most = Math.max(input ?? Number.NEGATIVE_INFINITY, this.usage?.input ?? Number.NEGATIVE_INFINITY);
    this.count({ input: most, output: output_tokens, cached, reasoning: undefined });
  }

  private startBlock(text: string): Block {
    const given = asObject(parsePlain(text));
    const block: Block = {
      type: asString(given.type),
      id: asString(given.id),
      name: asString(given.name) ?? '',
      members: new Map(membersOf(text)),
      strings: new Map(),
      streamedInput: '',
    };
    this.blocks.push(block);
    this.addPieces(block, given);
    return block;
  }

  private addPieces(block: Block, pieces: PlainObject): void {
    this.add('text', pieces.text);
    this.add('reasoning', pieces.thinking);
    block.streamedInput += asString(pieces.partial_json) ?? '';
    for (const key of STREAMED) {
      const piece = asString(pieces[key]);
      if (piece !== undefined) block.strings.set(key, (block.strings.get(key) ?? '') + piece);
    }
  }

  calls(): ToolCall[] {
    const uses = this.blocks.filter(({ type }) => type === 'tool_use');
    return this.withIds(
      uses.map((use) => ({ ...use, arguments: use.streamedInput || (use.members.get('input') ?? '') })),
    );
  }

  raw(): string {
    const calls = this.calls().values();
    const texts = this.blocks.flatMap(({ type, members, strings, streamedInput }) => {
      // Anthropic sends blank text blocks, and refuses them when they come back.
      if (type === 'text' && !strings.get('text')?.trim()) return [];
      const whole = new Map(members);
      for (const [key, text] of strings) whole.set(key, json(text));
      const call = type === 'tool_use' ? calls.next().value : undefined;
      if (call) whole.set('id', json(call.id));
      if (call || streamedInput) whole.set('input', argumentsObject(call?.arguments ?? streamedInput));
      return objectText(whole);
    });
    return arrayText(texts);
  }
}
