import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_LENGTH, splitIntoBlocks } from './text-blocks.ts';

const paragraph = `${'word '.repeat(300)}\n\n`;

test('code with blank lines in it stays in one block', () => {
  const code = `\`\`\`py\n${paragraph}${paragraph}\`\`\`\n\n`;
  expect(splitIntoBlocks(`${paragraph}${code}end`).map(({ text }) => text)).toEqual([paragraph, code, 'end']);
});

test('Markdown starts again after a paragraph that was cut', () => {
  const blocks = splitIntoBlocks(`${'字'.repeat(MAX_LENGTH + 5)}\n\n**end**`);
  expect(blocks.map(({ isCut }) => isCut)).toEqual([true, true, false]);
});

test('blocks hold all the text, are bounded, and do not change when text is added', () => {
  const piece = fc.constantFrom(paragraph, '\n', '```\n', '  - item\n', 'a', '😀'.repeat(2000), '\r\n\r\n');
  const text = fc.array(piece, { maxLength: 20 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, (first, more) => {
      const blocks = splitIntoBlocks(first + more);
      expect(blocks.map((block) => block.text).join('')).toBe(first + more);
      expect(blocks.filter((block) => block.text.length > MAX_LENGTH || /\p{Cs}/u.test(block.text))).toEqual([]);
      const finished = splitIntoBlocks(first).slice(0, -1);
      expect(blocks.slice(0, finished.length)).toEqual(finished);
    }),
    { seed: 14, numRuns: 200 },
  );
});
