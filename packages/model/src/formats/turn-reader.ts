import { isObject, itemsOf, parsePlain } from '@mcp-inspect/json';
import { createParser } from 'eventsource-parser';
import type { ModelFormat, Turn } from '../types.ts';
import type { Answer } from './answer.ts';
import { AnthropicAnswer } from './anthropic-answer.ts';
import { ChatAnswer } from './chat-answer.ts';
import { GeminiAnswer } from './gemini-answer.ts';
import { ResponsesAnswer } from './responses-answer.ts';

const ANSWERS: Record<ModelFormat, new (seq: number) => Answer> = {
  chat: ChatAnswer,
  responses: ResponsesAnswer,
  anthropic: AnthropicAnswer,
  gemini: GeminiAnswer,
};

/** Reads a reply's body, in any pieces, into a turn. The body's first character tells a stream from plain JSON. */
export class TurnReader {
  readonly answer: Answer;
  /** The first event whose data was not JSON. Part of the answer is lost with it. */
  unreadable?: string;
  /** The body held a whole JSON value, in this format or not. */
  hasJson = false;
  private mode?: 'stream' | 'json';
  private whole = '';
  private isEnding = false;
  private isAfterCr = false;
  private readonly parser = createParser({
    onEvent: ({ data }) => this.readData(data),
    // llama.cpp has sent errors in a field named `error`, which is not part of SSE.
    onError: ({ field, value }) => {
      if (field === 'error') this.answer.error ??= value;
    },
  });

  /** `seq` is that of the `model-request`. Ids that we make up hold it, so they differ from turn to turn. */
  constructor(
    private readonly api: ModelFormat,
    private readonly model: string,
    seq: number,
  ) {
    this.answer = new (Object.hasOwn(ANSWERS, api) ? ANSWERS[api] : ChatAnswer)(seq);
  }

  feed(piece: string): void {
    const text = this.mode ? piece : piece.trimStart();
    if (text) this.mode ??= /^[{[]/.test(text) ? 'json' : 'stream';
    if (this.mode === 'stream') this.feedStream(text);
    else this.whole += text;
  }

  /** Call it when the body has ended, whole or not. */
  end(): void {
    this.isEnding = true;
    if (this.mode === 'stream') this.parser.feed('\n\n');
    else if (this.whole) this.readData(this.whole);
    this.whole = '';
  }

  /** The turn so far. */
  turn(): Turn {
    const { answer, api, model } = this;
    const { text, reasoning, usage, stop } = answer;
    const turn: Turn = { text, reasoning, calls: answer.calls(), ...(usage && { usage }) };
    if (!stop || answer.error !== undefined || this.unreadable !== undefined) return turn;
    // A provider may say `stop` after calls, or `tool_calls` with none.
    const stopReason = stop === 'end' && turn.calls.length > 0 ? 'tools' : stop;
    return { ...turn, stopReason, raw: { api, model, text: answer.raw() } };
  }

  /** The parser holds a final CR back, so the event that it ends could be taken for one that was cut off. */
  private feedStream(text: string): void {
    if (!text) return;
    const rest = this.isAfterCr && text.startsWith('\n') ? text.slice(1) : text;
    this.isAfterCr = text.endsWith('\r');
    this.parser.feed(this.isAfterCr ? `${rest}\n` : rest);
  }

  private readData(data: string): void {
    if (!data.trim()) return;
    if (data.trim() === '[DONE]') {
      if (this.api === 'chat' && this.answer.isRecognized) this.answer.stop ??= 'end';
      return;
    }
    const parsed = parsePlain(data);
    this.hasJson ||= parsed !== undefined;
    if (isObject(parsed)) this.answer.read(parsed, data);
    // Without `alt=sse`, Gemini streams one array.
    else if (Array.isArray(parsed)) {
      for (const [index, text] of itemsOf(data).entries())
        if (isObject(parsed[index])) this.answer.read(parsed[index], text);
    } else if (parsed === undefined && (this.mode === 'json' || (!this.isEnding && /^\s*[{[]/.test(data)))) {
      this.unreadable ??= data;
    }
  }
}
