import { findSyntaxProblem, isSameJson, itemsOf, membersOf, stringAt, typeOf } from '@mcp-inspect/json';

/** The text of a block that has nothing else to show, such as annotations. */
function onlyText(block: string): string | undefined {
  const hasMore = membersOf(block).some(([key, value]) => key !== 'type' && key !== 'text' && value !== 'null');
  return !hasMore && stringAt(block, ['type']) === 'text' ? stringAt(block, ['text']) : undefined;
}

const says = (text: string, value: string) =>
  (typeOf(value) === 'string' && JSON.parse(value) === text) || (!findSyntaxProblem(text) && isSameJson(text, value));

/**
 * Whether these content blocks say the same as `structuredContent`, and no more. The Python SDKs wrap a value that is
 * no object in `{"result": …}`, and may write a list as one block for each item.
 */
export function repeatsStructured(blocks: string[], structured: string): boolean {
  const texts = blocks.flatMap((block) => onlyText(block) ?? []);
  const [first] = texts;
  if (first === undefined || texts.length < blocks.length) return false;
  const [member, ...others] = membersOf(structured);
  const value = member?.[0] === 'result' && others.length === 0 ? member[1] : structured;
  if (texts.length === 1 && (says(first, structured) || says(first, value))) return true;
  const items = itemsOf(value);
  return items.length === texts.length && items.every((item, at) => says(texts[at] ?? '', item));
}

/** Whether `structuredContent` is only a string in the Python SDKs' wrapper. That string reads better as text. */
export function isWrappedString(structured: string): boolean {
  return membersOf(structured).length === 1 && stringAt(structured, ['result']) !== undefined;
}
