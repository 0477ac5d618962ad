import { formatBytes } from '@mcp-inspect/i18n';
import { t } from '@mcp-inspect/i18n/translate';
import { asArray, asObject, asString, indent, itemsOf, type PlainObject, parsePlain, sliceAt } from '@mcp-inspect/json';
import { printable, printStderr, styled } from './terminal.ts';

/** A part of a result. The parsed `value` decides how to show the part, and `text()` returns its exact JSON. */
interface Part {
  value: PlainObject;
  text(): string;
}

const asJson = (text: string) => printable(indent(text));

const member = (part: Part, key: string): Part => ({
  value: asObject(part.value[key]),
  text: () => sliceAt(part.text(), [key]) ?? 'null',
});

function itemsAt(part: Part, key: string): Part[] {
  let texts: string[] | undefined;
  return asArray(part.value[key]).map((item, index) => ({
    value: asObject(item),
    text() {
      texts ??= itemsOf(member(part, key).text());
      return texts[index] ?? 'null';
    },
  }));
}

function summarizeBinary(labels: unknown[], base64: string): string {
  const size = formatBytes(Buffer.byteLength(base64, 'base64'));
  return styled(
    t('[{labels}, {size}; --json gives the data]', { size, labels: labels.filter(asString).join(' ') }),
    'dim',
  );
}

function formatResource({ value, text }: Part): string {
  if (typeof value.text === 'string') return printable(value.text);
  return typeof value.blob === 'string' ? summarizeBinary([value.uri, value.mimeType], value.blob) : asJson(text());
}

function formatBlock(block: Part): string {
  const { type, text, data, mimeType, uri, name } = block.value;
  if (type === 'text' && typeof text === 'string') return printable(text);
  if ((type === 'image' || type === 'audio') && typeof data === 'string')
    return summarizeBinary([type, mimeType], data);
  if (type === 'resource_link' && typeof uri === 'string')
    return styled(`[link ${uri} ${asString(name) ?? ''}]`, 'dim');
  if (type !== 'resource') return asJson(block.text());
  const resource = member(block, 'resource');
  return `${styled(`[resource ${asString(resource.value.uri) ?? ''}]`, 'dim')}\n${formatResource(resource)}`;
}

function formatToolResult(result: Part): string {
  const blocks = itemsAt(result, 'content');
  const lines = blocks.map(formatBlock);
  const { structuredContent } = result.value;
  // Avoid printing the same data twice. The specification asks servers to repeat structured content as text.
  // FastMCP wraps a plain value as {result}.
  const isRepeated = blocks.some(
    ({ value: { text } }) =>
      typeof text === 'string' && (text === asObject(structuredContent).result || typeof parsePlain(text) === 'object'),
  );
  if (structuredContent !== undefined && !isRepeated) lines.push(asJson(member(result, 'structuredContent').text()));
  if (lines.length === 0) printStderr(t('The tool returned no content. Is a `return` missing?'), 'yellow');
  return lines.join('\n');
}

function formatContents(result: Part): string {
  const contents = itemsAt(result, 'contents');
  const heading = ({ value }: Part) => (contents.length > 1 ? `${styled(`[${asString(value.uri)}]`, 'dim')}\n` : '');
  return contents.map((each) => heading(each) + formatResource(each)).join('\n');
}

function formatMessages(result: Part): string {
  return itemsAt(result, 'messages')
    .map(
      (message) => `${styled(`${asString(message.value.role)}:`, 'bold')}\n${formatBlock(member(message, 'content'))}`,
    )
    .join('\n\n');
}

const FORMATS = new Map([
  ['tools/call', formatToolResult],
  ['resources/read', formatContents],
  ['prompts/get', formatMessages],
]);

/** Formats a valid result as readable text that is safe for a terminal. */
export function formatResult(method: string, result: Part): string {
  return FORMATS.get(method)?.(result) ?? asJson(result.text());
}
