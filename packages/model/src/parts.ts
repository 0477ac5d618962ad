import { asObject, asString, parsePlain, sliceAt } from '@mcp-inspect/json';
import { modelBlocks } from '@mcp-inspect/protocol';
import type { ModelFormat, ModelPart } from './types.ts';

/** The types that providers read. */
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;

export const textPart = (text: string): ModelPart => ({ type: 'text', text });

const leftOut = (mimeType: string) => textPart(`[${mimeType} content, left out]`);

export const withoutImages = (parts: readonly ModelPart[]): ModelPart[] =>
  parts.map((part) => (part.type === 'image' ? leftOut(part.mimeType) : part));

/** What reaches the model of a tool's result. Chat Completions takes only text there. */
export const givenParts = (parts: readonly ModelPart[], api: ModelFormat): ModelPart[] =>
  api === 'chat' ? withoutImages(parts) : [...parts];

function partOfBlock(block: Record<string, unknown>): ModelPart[] {
  const { type, text, uri, data, blob } = block;
  if (typeof text === 'string') return [textPart(text)];
  if (type === 'resource_link') return [textPart(`[Resource link: ${asString(uri) ?? ''}]`)];
  const media = asString(data ?? blob);
  if (media === undefined) return [];
  const mimeType = asString(block.mimeType) ?? 'binary';
  return [IMAGE_TYPE.test(mimeType) ? { type: 'image', mimeType, data: media } : leftOut(mimeType)];
}

/**
 * What a model is given of the exact text of a `tools/call`, `resources/read` or `prompts/get` result.
 * `structuredContent` is given only if there is no text, which would repeat it.
 */
export function resultParts(result: string): ModelPart[] {
  const parsed = asObject(parsePlain(result));
  const blocks = modelBlocks(parsed);
  const wantsStructured = parsed.structuredContent != null && !blocks.some(({ text }) => asString(text));
  const structured = wantsStructured ? sliceAt(result, ['structuredContent']) : undefined;
  return [...(structured ? [textPart(structured)] : []), ...blocks.flatMap(partOfBlock)];
}

/** The text parts, one after the other. */
export const partsText = (parts: readonly ModelPart[]): string =>
  parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
