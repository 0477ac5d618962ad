import { clip } from '@mcp-inspect/json';
import type { TraceView } from '@mcp-inspect/trace';
import { type ModelExchange, modelExchange } from './exchanges.ts';

/** The log shows this many characters of each text. The events hold all of it. */
const MAX_SHOWN = 50_000;

/** A model's answer for the log's detail, put together from its stream. */
function modelAnswer(view: TraceView, { seq }: { seq: number }): (ModelExchange & { isShortened: boolean }) | null {
  const exchange = modelExchange(view, seq);
  if (!exchange) return null;
  const { text, reasoning, calls, usage, stopReason } = exchange.turn;
  const isShortened = [text, reasoning, ...calls.map((call) => call.arguments)].some(
    ({ length }) => length > MAX_SHOWN,
  );
  const turn = {
    text: clip(text, MAX_SHOWN),
    reasoning: clip(reasoning, MAX_SHOWN),
    calls: calls.map((call) => ({ ...call, arguments: clip(call.arguments, MAX_SHOWN) })),
    usage,
    stopReason,
  };
  return { ...exchange, turn, isShortened };
}

export const modelQueries = { modelAnswer };
