import { richParts } from '@mcp-inspect/i18n/translate';
import { createElement, Fragment, type ReactNode } from 'react';

type Value = ReactNode | ((children: ReactNode) => ReactNode);

const toFragment = (parts: unknown[]) => createElement(Fragment, null, ...(parts as ReactNode[]));

/** A translated sentence that holds elements: `rich('Open <a>the log</a>.', { a: (text) => <Link>{text}</Link> })`. */
export function rich(message: string, values: Record<string, Value>): ReactNode {
  const given = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'function' ? (parts: unknown[]) => value(toFragment(parts)) : value,
  ]);
  return toFragment(richParts(message, Object.fromEntries(given)));
}
