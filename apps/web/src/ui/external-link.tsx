import { isUrl } from '@mcp-inspect/protocol';
import type { ReactNode } from 'react';

/** Shows an http(s) address as a link, and any other address as plain text. */
export function ExternalLink({ href = '', children }: { href?: string; children?: ReactNode }) {
  if (!isUrl(href)) return <span>{children ?? href}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer noopener" className="link">
      {children ?? href}
    </a>
  );
}
