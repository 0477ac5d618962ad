import { t } from '@mcp-inspect/i18n/translate';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { ExternalLink } from './external-link.tsx';

const COMPONENTS: Components = {
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  // Show a link instead: loading the image would tell a third party that the page is open.
  img: ({ src, alt }) => <ExternalLink href={src}>{t('[image: {name}]', { name: alt || src || '' })}</ExternalLink>,
  input: ({ checked }) => <span>{checked ? '☑' : '☐'}</span>,
};

/** Markdown would show YAML front matter as a heading. Indented, it is a block of code. */
const indentFrontMatter = (text: string) =>
  text.replace(/^\uFEFF?---[\t ]*\r?\n([\w-]+:.*?\n)---[\t ]*\r?$/ms, (whole, fields: string, at: number) =>
    at === 0 ? fields.replace(/.+/g, '    $&') : whole,
  );

/** Raw HTML in the text is shown as text. */
export default function MarkdownRenderer({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {indentFrontMatter(text)}
      </ReactMarkdown>
    </div>
  );
}
