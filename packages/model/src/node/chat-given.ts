// What a model is given of a result. Text for the model is in English, whatever the user's language.
import type { CallOutcome } from '@mcp-inspect/client';
import { formatBytes, msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, asString, parsePlain, sliceAt, startOf } from '@mcp-inspect/json';
import { modelBlocks, type Status, statusOfFailure } from '@mcp-inspect/protocol';
import { type GivenFields, textFields } from '@mcp-inspect/trace';
import { CHAT_LIMITS } from '../chat/chat-types.ts';
import { givenParts, partsText, resultParts, textPart } from '../parts.ts';
import type { ModelFormat, ModelPart } from '../types.ts';
import { withoutModelKeys } from './model-key-filter.ts';

export interface Given {
  parts: ModelPart[];
  omitted: Translatable[];
}

export interface GivenResult extends Given {
  isError: boolean;
  /** Absent if no call was sent. */
  status?: Status;
}

const { givenCharacters, givenImages, imageBytes } = CHAT_LIMITS;

const countImages = (parts: ModelPart[]) => parts.filter(({ type }) => type === 'image').length;

/** Applies the limits, and tells the model too about what it does not get. */
function bound(all: ModelPart[], omitted: Translatable[] = []): Given {
  const whole = partsText(all);
  const images = all.filter((part) => part.type === 'image');
  const kept = images.filter(({ data }) => Buffer.byteLength(data, 'base64') <= imageBytes).slice(0, givenImages);
  const start = startOf(whole, givenCharacters);
  const lines = [withoutModelKeys(start)];
  const notes = [...omitted];
  if (lines[0] !== start)
    notes.push(msg('chat.key-masked', 'The text held the API key of a model provider. The model got it masked.'));
  if (whole.length > givenCharacters) {
    const counts = { limit: givenCharacters, length: whole.length };
    lines.push(`[Cut here. The whole text has ${whole.length} characters.]`);
    notes.push(msg('chat.text-cut', 'The text was cut to {limit, number} of its {length, number} characters.', counts));
  }
  if (kept.length < images.length) {
    const count = images.length - kept.length;
    lines.push(`[Images left out: ${count}]`);
    notes.push(
      msg(
        'chat.images-left-out',
        '{count, plural, one {# image was} other {# images were}} left out. The limit is {limit} images of {size} each.',
        { count, limit: givenImages, size: formatBytes(imageBytes) },
      ),
    );
  }
  const text = lines.filter(Boolean).join('\n');
  return { parts: [...(text || kept.length === 0 ? [textPart(text || '[No content]')] : []), ...kept], omitted: notes };
}

/** `result` is the exact text of a `tools/call`, `resources/read` or `prompts/get` result. */
export function giveContent(result: string): Given {
  const parts = resultParts(result);
  const parsed = asObject(parsePlain(result));
  const blocks = modelBlocks(parsed);
  const omitted: Translatable[] = [];
  if (parsed.structuredContent != null && blocks.some(({ text }) => asString(text)))
    omitted.push(msg('chat.structured-left-out', '`structuredContent` was left out, because the result has text.'));
  const count = blocks.filter(({ text, type }) => typeof text !== 'string' && type !== 'resource_link').length;
  if (count > countImages(parts))
    omitted.push(
      msg(
        'chat.blocks-left-out',
        '{count, plural, one {# block was} other {# blocks were}} left out. A model gets only text, links, and PNG, JPEG, GIF or WebP images.',
        { count: count - countImages(parts) },
      ),
    );
  return bound(parts, omitted);
}

export const giveText = (text: string, isError: boolean): GivenResult => ({ ...bound([textPart(text)]), isError });

export function giveOutcome(outcome: CallOutcome): GivenResult {
  if (outcome.failure)
    return {
      ...giveText(`The call failed. ${outcome.failure.message}`, true),
      status: statusOfFailure(outcome.failure),
    };
  const { status, path, fault } = outcome.verdict;
  const value = () => sliceAt(outcome.reply.text, path) ?? '{}';
  if (status === 'ok' || status === 'tool error') return { ...giveContent(value()), isError: status !== 'ok', status };
  if (status === 'error') return { ...giveText(`The server answered with an error: ${value()}`, true), status };
  if (!fault) return { ...giveText('The call was cancelled.', true), status };
  const omitted = [msg('chat.invalid-left-out', 'The reply was left out, because it is not a valid result.')];
  return { ...giveText(`The server's reply is invalid. ${fault.message.english}`, true), omitted, status };
}

/** Some formats take less in a tool's result than in a message. */
export function fitToFormat(result: GivenResult, api: ModelFormat): GivenResult {
  const parts = givenParts(result.parts, api);
  const count = countImages(result.parts) - countImages(parts);
  if (count === 0) return result;
  const note = msg(
    'chat.images-not-in-format',
    "{count, plural, one {# image was} other {# images were}} left out, because this model's API takes only text from a tool.",
    { count },
  );
  return { ...result, parts, omitted: [...result.omitted, note] };
}

export const givenFields = ({ parts, omitted }: Given): GivenFields => ({
  text: partsText(parts),
  images: countImages(parts),
  omitted: omitted.map(textFields),
});
