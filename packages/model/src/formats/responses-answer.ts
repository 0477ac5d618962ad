import {
  arrayText,
  asArray,
  asNumber,
  asObject,
  asString,
  itemsOf,
  objectText,
  type PlainObject,
  parsePlain,
  sliceAt,
  withMember,
} from '@mcp-inspect/json';
import type { ToolCall } from '../types.ts';
import { Answer, json } from './answer.ts';

interface Item {
  type?: string;
  /** The `call_id`. */
  id?: string;
  name: string;
  arguments: string;
  /** Its text or reasoning came in pieces, so the whole item adds nothing to them. */
  wasStreamed?: boolean;
  /** The item's JSON, once it is whole. */
  text?: string;
}

const DELTAS = new Map<unknown, 'text' | 'reasoning'>([
  ['response.output_text.delta', 'text'],
  ['response.refusal.delta', 'text'],
  ['response.reasoning_summary_text.delta', 'reasoning'],
  ['response.reasoning_text.delta', 'reasoning'],
]);
const ENDINGS: unknown[] = ['response.completed', 'response.incomplete', 'response.failed'];

/** OpenAI's Responses. */
export class ResponsesAnswer extends Answer {
  private readonly items: Item[] = [];
  private readonly byKey = new Map<string | number, Item>();

  protected readObject(event: PlainObject, text: string): void {
    const { type } = event;
    if (Array.isArray(event.output)) this.readResponse(event, text);
    if (!asString(type)?.startsWith('response.')) return;
    this.isRecognized = true;
    const kind = DELTAS.get(type);
    if (kind) {
      this.itemOf(event).wasStreamed = true;
      this.add(kind, event.delta);
    } else if (type === 'response.reasoning_summary_part.added' && this.reasoning) this.add('reasoning', '\n\n');
    else if (type === 'response.function_call_arguments.delta')
      this.itemOf(event).arguments += asString(event.delta) ?? '';
    else if (type === 'response.output_item.added') this.describe(this.itemOf(event, true), asObject(event.item));
    else if (type === 'response.output_item.done') this.finish(this.itemOf(event), sliceAt(text, ['item']));
    else if (ENDINGS.includes(type)) this.readResponse(asObject(event.response), sliceAt(text, ['response']) ?? text);
  }

  /** llama.cpp sends no `output_index`, and some gateways change an item's id with each event. */
  private itemOf(event: PlainObject, isNew = false): Item {
    const given = asObject(event.item);
    const keys = [asString(event.item_id ?? given.id), asString(given.call_id), asNumber(event.output_index)];
    const known = keys.filter((key) => key !== undefined);
    const found = known.length > 0 ? known.map((key) => this.byKey.get(key)).find(Boolean) : this.items.at(-1);
    if (found && !isNew) return found;
    const item: Item = { name: '', arguments: '' };
    this.items.push(item);
    for (const key of known) this.byKey.set(key, item);
    return item;
  }

  private describe(item: Item, given: PlainObject): void {
    item.type = asString(given.type) ?? item.type;
    item.id = asString(given.call_id) ?? item.id;
    item.name = asString(given.name) ?? item.name;
  }

  private finish(item: Item, text: string | undefined): void {
    if (item.text || !text) return;
    const given = asObject(parsePlain(text));
    this.describe(item, given);
    item.text = text;
    if (given.arguments) item.arguments = asString(given.arguments) ?? sliceAt(text, ['arguments']) ?? '';
    if (item.wasStreamed) return;
    for (const part of [...asArray(given.summary), ...asArray(given.content)].map(asObject)) {
      this.add(item.type === 'reasoning' ? 'reasoning' : 'text', part.text ?? part.refusal);
    }
  }

  private readResponse(response: PlainObject, text: string): void {
    this.isRecognized = true;
    const usage = asObject(response.usage);
    this.count({
      input: usage.input_tokens,
      output: usage.output_tokens,
      cached: asObject(usage.input_tokens_details).cached_tokens,
      reasoning: asObject(usage.output_tokens_details).reasoning_tokens,
    });
    for (const [index, item] of itemsOf(sliceAt(text, ['output'])).entries()) {
      this.finish(this.itemOf({ item: parsePlain(item), output_index: index }), item);
    }
    const { reason } = asObject(response.incomplete_details);
    if (response.error || response.status === 'failed') this.error ??= text;
    else if (reason === 'content_filter') this.stop = 'filtered';
    else this.stop = response.status === 'incomplete' ? 'length' : 'end';
  }

  calls(): ToolCall[] {
    return this.withIds(this.items.filter(({ type }) => type === 'function_call'));
  }

  raw(): string {
    const calls = this.calls().values();
    const texts = this.items.flatMap(({ type, text, id }) => {
      const call = type === 'function_call' ? calls.next().value : undefined;
      if (!call) return text ?? [];
      if (!text) return responsesCallText(call);
      return call.id === id ? text : withMember(text, 'call_id', json(call.id));
    });
    return arrayText(texts);
  }
}

export const responsesCallText = (call: ToolCall): string =>
  objectText({
    type: json('function_call'),
    call_id: json(call.id),
    name: json(call.name),
    arguments: json(call.arguments || '{}'),
  });
