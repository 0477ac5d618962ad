import { asArray, asObject, asString, clip, compact, sliceAt } from '@mcp-inspect/json';
import type { Message } from '@mcp-inspect/protocol';
import { isForModel, isRunMethod, modelDefinition } from '@mcp-inspect/protocol';
import type { CatalogEntry, TraceView } from '@mcp-inspect/trace';
import { decodeUnicodeEscapes } from '@mcp-inspect/trace';
import type { CatalogCost, ResultCost } from './costs.ts';
import { estimateTokens } from './tokens.ts';

const TOOLS_AT_ONCE = 200;
const SHOWN_TOOLS = 200;
const LATEST_CALLS = 30;
const MAX_ROWS_SCANNED = 100_000;

const toolTokens = new WeakMap<CatalogEntry, number>();
const resultsByView = new WeakMap<TraceView, Map<number, ResultCost>>();

const largestFirst = (a: { tokens: number }, b: { tokens: number }) => b.tokens - a.tokens;
/** A host serializes the JSON again, without Python's spaces and escapes. */
const reserializeLikeHost = (json: string) => decodeUnicodeEscapes(compact(json));

async function countTools(tools: CatalogEntry[]): Promise<number[]> {
  const uncounted = tools.filter((tool) => !toolTokens.has(tool));
  for (let at = 0; at < uncounted.length; at += TOOLS_AT_ONCE) {
    const batch = uncounted.slice(at, at + TOOLS_AT_ONCE);
    const counts = await estimateTokens(batch.map(({ text }) => reserializeLikeHost(modelDefinition(text))));
    for (const [index, tool] of batch.entries()) toolTokens.set(tool, counts[index] ?? 0);
  }
  return tools.map((tool) => toolTokens.get(tool) ?? 0);
}

async function catalogCost({ conversation: { catalog, connection } }: TraceView): Promise<CatalogCost> {
  const entries = catalog.entries('tools').filter(({ value }) => isForModel(value));
  const counts = await countTools(entries);
  const [instructionTokens = 0] = await estimateTokens([connection.server.instructions ?? '']);
  const tools = entries.map(({ id }, index) => ({ id, tokens: counts[index] ?? 0 })).sort(largestFirst);
  const total = counts.reduce((sum, count) => sum + count, 0);
  return { tools: tools.slice(0, SHOWN_TOOLS), toolCount: tools.length, toolTokens: total, instructionTokens };
}

async function toolCost({ conversation }: TraceView, query: { id: string; occurrence?: number }) {
  const tool = conversation.catalog.entries('tools').filter(({ id }) => id === query.id)[query.occurrence ?? 0];
  return tool && isForModel(tool.value) ? ((await countTools([tool]))[0] ?? null) : null;
}

/** The texts that a model reads. `structuredContent` is counted only if the result has no text. */
function readForModel({ result, text }: Message): { texts: string[]; uncounted: number } {
  const isTask = 'taskId' in asObject(result);
  const { content, contents, messages, structuredContent } = asObject(isTask ? asObject(result).result : result);
  const blocks = [...asArray(content), ...asArray(contents), ...asArray(messages).map((each) => asObject(each).content)]
    .map(asObject)
    .map((block) => asObject(block.resource ?? block));
  const media = blocks.filter(({ data, blob }) => (data ?? blob) !== undefined);
  const texts = blocks.flatMap((block) => asString(block.type === 'resource_link' ? block.uri : block.text) ?? []);
  if (texts.length > 0 || structuredContent === undefined) return { texts, uncounted: media.length };
  const structured = sliceAt(text, ['result', ...(isTask ? ['result'] : []), 'structuredContent']) ?? '';
  return { texts: [structured.length < 1e6 ? reserializeLikeHost(structured) : structured], uncounted: media.length };
}

function hasResult({ conversation: { rows } }: TraceView, row: number): boolean {
  return isRunMethod(rows.method(row)) && ['ok', 'tool error', 'late'].includes(rows.status(row) ?? '');
}

async function resultCost(view: TraceView, { row }: { row: number }): Promise<ResultCost | null> {
  const { rows } = view.conversation;
  const known = resultsByView.get(view) ?? new Map<number, ResultCost>();
  resultsByView.set(view, known);
  if (known.has(row) || !hasResult(view, row)) return known.get(row) ?? null;
  const { message } = view.entries.load(rows.ending(row) ?? rows.last(row));
  if (!message) return null;
  const { texts, uncounted } = readForModel(message);
  const [tokens = 0] = await estimateTokens([texts.join('\n')]);
  const cost = { row, name: clip(rows.name(row) ?? ''), tokens, uncounted };
  known.set(row, cost);
  return cost;
}

async function resultCosts(view: TraceView): Promise<ResultCost[]> {
  const { count } = view.conversation.rows;
  const costs: ResultCost[] = [];
  for (let row = count; row > Math.max(0, count - MAX_ROWS_SCANNED) && costs.length < LATEST_CALLS; row--) {
    const cost = hasResult(view, row) && (await resultCost(view, { row }));
    if (cost) costs.push(cost);
  }
  return costs.sort(largestFirst);
}

export const costQueries = { catalogCost, resultCost, resultCosts, toolCost };
