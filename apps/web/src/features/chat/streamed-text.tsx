import { memo, useEffect, useMemo, useState } from 'react';
import { Markdown } from '../../ui/markdown.tsx';
import { splitIntoBlocks } from './text-blocks.ts';

/** The blocks before these are laid out only while they are on screen. */
const LAST_BLOCKS = 8;

const Block = memo(function Block({ text, isPlain, isFar }: { text: string; isPlain: boolean; isFar: boolean }) {
  return (
    <div className={`[contain-intrinsic-height:auto_12rem] ${isFar ? '[content-visibility:auto]' : ''}`}>
      {isPlain ? <p className="wrap-anywhere whitespace-pre-wrap">{text}</p> : <Markdown text={text} />}
    </div>
  );
});

/** A model's text, which may still be growing. Only one new block is parsed in each task, so the page stays quick. */
export const StreamedText = memo(function StreamedText({ text, isPlain = false }: { text: string; isPlain?: boolean }) {
  const blocks = useMemo(() => splitIntoBlocks(text), [text]);
  const [parsedCount, setParsedCount] = useState(1);
  const isBehind = !isPlain && parsedCount < blocks.length;
  useEffect(() => {
    if (!isBehind) return;
    // Blocks that waited for the parser to load would all be parsed in one task.
    const timer = setTimeout(() =>
      import('../../ui/markdown-renderer.tsx').then(() => setParsedCount(parsedCount + 1)),
    );
    return () => clearTimeout(timer);
  }, [isBehind, parsedCount]);
  return (
    <div className="space-y-2">
      {blocks.map((block, index) => (
        <Block
          key={block.start}
          text={block.text}
          isPlain={isPlain || block.isCut || index >= parsedCount}
          isFar={index < blocks.length - LAST_BLOCKS}
        />
      ))}
    </div>
  );
});
