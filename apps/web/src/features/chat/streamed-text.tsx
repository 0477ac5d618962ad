import { memo, useEffect, useMemo, useState } from 'react';
import { Markdown } from '../../ui/markdown.tsx';
import { splitIntoBlocks } from './text-blocks.ts';

const Block = memo(function Block({ text, isPlain }: { text: string; isPlain: boolean }) {
  return isPlain ? <p className="wrap-anywhere whitespace-pre-wrap">{text}</p> : <Markdown text={text} />;
});

/** A model's text, which may still be growing. Only one new block is parsed in each task, so the page stays quick. */
export const StreamedText = memo(function StreamedText({ text, isPlain = false }: { text: string; isPlain?: boolean }) {
  const blocks = useMemo(() => splitIntoBlocks(text), [text]);
  const [parsedCount, setParsedCount] = useState(1);
  const isBehind = !isPlain && parsedCount < blocks.length;
  useEffect(() => {
    if (!isBehind) return;
    const timer = setTimeout(() => setParsedCount(parsedCount + 1));
    return () => clearTimeout(timer);
  }, [isBehind, parsedCount]);
  return (
    <div className="space-y-2">
      {blocks.map((block, index) => (
        <Block key={block.start} text={block.text} isPlain={isPlain || block.isCut || index >= parsedCount} />
      ))}
    </div>
  );
});
