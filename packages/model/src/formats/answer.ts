import { asNumber, isObject, type PlainObject } from '@mcp-inspect/json';
import type { StopReason, ToolCall, Usage } from '../types.ts';

/** A reply with more calls than this is a failure. */
export const MAX_CALLS = 200;

/** Members of an object, each as exact JSON text. */
export type Members = Map<string, string>;

export const json = (value: string | number | boolean): string => JSON.stringify(value);

/** The sum of those that are numbers, or undefined if none is. */
export function sum(...values: unknown[]): number | undefined {
  const numbers = values.flatMap((value) => asNumber(value) ?? []).filter(Number.isFinite);
  return numbers.length > 0 ? numbers.reduce((a, b) => a + b) : undefined;
}

/** Puts one answer together from the JSON objects of its stream, or from the one object of an unstreamed reply. */
export abstract class Answer {
  text = '';
  reasoning = '';
  usage?: Usage;
  /** Set when the provider has said that the answer is whole. */
  stop?: StopReason;
  /** The JSON of an error that came in place of the answer, or inside it. */
  error?: string;
  /** Something in this format was read. */
  isRecognized = false;
  private delta = { text: '', reasoning: '' };

  constructor(private readonly seq: number) {}

  /** `text` is the exact JSON of `parsed`. */
  protected abstract readObject(parsed: PlainObject, text: string): void;
  abstract calls(): ToolCall[];
  /** The answer as the next request holds it. */
  abstract raw(): string;

  read(parsed: PlainObject, text: string): void {
    const { error, type } = parsed;
    if (type === 'error' || parsed.object === 'error' || isObject(error) || (typeof error === 'string' && error)) {
      this.error ??= text;
    } else this.readObject(parsed, text);
  }

  /** What was added since the last call. */
  takeDelta(): { text: string; reasoning: string } {
    const { delta } = this;
    this.delta = { text: '', reasoning: '' };
    return delta;
  }

  protected add(kind: 'text' | 'reasoning', piece: unknown): void {
    if (typeof piece !== 'string') return;
    this[kind] += piece;
    this.delta[kind] += piece;
  }

  /** For a reason to stop that means that the provider gave up. */
  protected fail(reason: string): void {
    this.error ??= JSON.stringify({ message: reason });
  }

  /** A later count replaces an earlier one. */
  protected count(counts: Record<keyof Usage, unknown>): void {
    for (const [name, value] of Object.entries(counts)) {
      if (Number.isFinite(value)) this.usage = { ...this.usage, [name]: value };
    }
  }

  /** Gives an id of ours to each call that has none, or that repeats another's. */
  protected withIds(calls: (Omit<ToolCall, 'id'> & { id?: string })[]): ToolCall[] {
    const seen = new Set<string>();
    return calls.map((call, index) => {
      const id = call.id && !seen.has(call.id) ? call.id : `call_${this.seq}_${index + 1}`;
      seen.add(id);
      return { id, name: call.name, arguments: call.arguments };
    });
  }
}
