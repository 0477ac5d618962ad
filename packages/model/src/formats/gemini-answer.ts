import {
  arrayText,
  asArray,
  asObject,
  asString,
  itemsOf,
  objectText,
  type PlainObject,
  parsePlain,
  sliceAt,
} from '@mcp-inspect/json';
import type { ToolCall } from '../types.ts';
import { Answer, json, sum } from './answer.ts';

/** A part as it came, or the text of several that held nothing else. */
type Part = string | { text: string; thought: boolean };

const FILTERED = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED|SPII|LANGUAGE/;
/** The model tried to call a tool, and Gemini kept the call back. */
const FAILED = /MALFORMED|UNEXPECTED_TOOL_CALL|TOO_MANY_TOOL_CALLS|MISSING_THOUGHT_SIGNATURE/;

/** Gemini's generateContent. */
export class GeminiAnswer extends Answer {
  private readonly parts: Part[] = [];
  private readonly found: (Omit<ToolCall, 'id'> & { id?: string })[] = [];

  protected readObject(parsed: PlainObject, text: string): void {
    if (parsed.candidates || parsed.promptFeedback || parsed.usageMetadata) this.isRecognized = true;
    const usage = asObject(parsed.usageMetadata);
    this.count({
      input: usage.promptTokenCount,
      output: sum(usage.candidatesTokenCount, usage.thoughtsTokenCount),
      cached: usage.cachedContentTokenCount,
      reasoning: usage.thoughtsTokenCount,
    });
    for (const part of itemsOf(sliceAt(text, ['candidates', 0, 'content', 'parts']))) this.readPart(part);
    const { finishReason, finishMessage } = asObject(asArray(parsed.candidates)[0]);
    const reason = asString(finishReason) ?? '';
    if (FAILED.test(reason)) {
      this.error ??= objectText({ code: '400', message: json(`${reason} ${asString(finishMessage) ?? ''}`.trim()) });
    } else if (FILTERED.test(reason) || asObject(parsed.promptFeedback).blockReason) this.stop = 'filtered';
    else if (reason) this.stop = reason === 'MAX_TOKENS' ? 'length' : 'end';
  }

  private readPart(text: string): void {
    const { text: piece, thought, ...rest } = asObject(parsePlain(text));
    this.add(thought ? 'reasoning' : 'text', piece);
    if (rest.functionCall) {
      const { id, name } = asObject(rest.functionCall);
      const given = sliceAt(text, ['functionCall', 'args']);
      this.found.push({ id: asString(id), name: asString(name) ?? '', arguments: given ?? '' });
    }
    // A part with a thought signature must go back alone and unchanged.
    if (Object.keys(rest).length > 0) this.parts.push(text);
    else if (typeof piece === 'string' && piece) {
      const last = this.parts.at(-1);
      if (typeof last === 'object' && last.thought === !!thought) last.text += piece;
      else this.parts.push({ text: piece, thought: !!thought });
    }
  }

  calls(): ToolCall[] {
    return this.withIds(this.found);
  }

  raw(): string {
    return arrayText(
      this.parts.map((part) =>
        typeof part === 'string'
          ? part
          : objectText({ text: json(part.text), thought: part.thought ? 'true' : undefined }),
      ),
    );
  }
}
