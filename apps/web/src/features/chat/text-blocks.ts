/** A block ends at the first paragraph break after this many characters. */
const MIN_LENGTH = 500;
/** With no paragraph break by here, the block is cut and shown plain: a part of a table or of code is not Markdown. */
export const MAX_LENGTH = 6000;

export interface TextBlock {
  start: number;
  text: string;
  isCut: boolean;
}

const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/** Cuts after a line or a word if it can, and never inside a surrogate pair. */
function cutLength(text: string): number {
  const after = text.lastIndexOf('\n') + 1 || text.lastIndexOf(' ') + 1;
  return after || text.length - (/[\ud800-\udbff]$/.test(text) ? 1 : 0);
}

/** Splits Markdown so that, as the text grows, only its last block changes and is parsed again. */
export function splitIntoBlocks(text: string): TextBlock[] {
  const blocks: TextBlock[] = [];
  let start = 0;
  let position = 0;
  let isCut = false;
  let fence: string | undefined;
  let followsBlank = false;
  const endAt = (end: number) => {
    blocks.push({ start, text: text.slice(start, end), isCut });
    start = end;
  };
  for (const line of text.split(/(?<=\n)/)) {
    // An indented line may continue a list item.
    if (followsBlank && !fence && /^\S/.test(line) && (isCut || position - start >= MIN_LENGTH)) {
      endAt(position);
      isCut = false;
    }
    const marker = FENCE.exec(line)?.[1];
    if (!fence) fence = marker;
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = undefined;
    followsBlank = line.trim() === '';
    position += line.length;
    while (position - start > MAX_LENGTH) {
      isCut = true;
      endAt(start + cutLength(text.slice(start, start + MAX_LENGTH)));
    }
  }
  if (start < text.length) endAt(text.length);
  return blocks;
}
