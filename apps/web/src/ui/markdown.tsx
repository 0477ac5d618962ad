import { lazy, Suspense } from 'react';

const MarkdownRenderer = lazy(() => import('./markdown-renderer.tsx'));

/** Longer text stays plain: parsing it would block the page. */
const MAX_MARKDOWN = 20_000;

export const looksLikeMarkdown = (text: string): boolean =>
  text.length <= MAX_MARKDOWN && /^ {0,3}(#{1,6}|[-*>]|\d+\.) |^\|.+\|$|`|\*\*|\]\(/m.test(text);

/** Text from a server. Without Markdown syntax in it, it is shown as it is and no parser is loaded. */
export function Markdown({ text }: { text: string }) {
  const plain = <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>;
  if (!looksLikeMarkdown(text)) return plain;
  return (
    <Suspense fallback={plain}>
      <MarkdownRenderer text={text} />
    </Suspense>
  );
}
