import { compact } from '@mcp-inspect/json/format';
import type { JsonPath } from '@mcp-inspect/json/path';
import { isSecret } from '@mcp-inspect/schema/describe';
import type { DraftNode } from '@mcp-inspect/schema/draft-node';
import { type Field, keyword } from '@mcp-inspect/schema/field';
import type { View } from '@mcp-inspect/schema/view';
import type { Violation } from '@mcp-inspect/schema/violation';
import { createContext } from 'react';

export type Suggest = (name: string, typed: string) => Promise<string[]>;

export const FormContext = createContext<{ violations: Violation[]; suggest?: Suggest }>({ violations: [] });

/** What every widget gets. */
export interface ControlProps {
  field: Field;
  node: View['node'];
  required: boolean;
  path: JsonPath;
  /** Spread on the input. */
  input: { id: string; 'aria-label': string; 'aria-describedby': string; 'aria-required': boolean };
  onChange(node: DraftNode): void;
}

/** What is sent for a field that shows no value. */
export function blankText({ field, node }: Pick<ControlProps, 'field' | 'node'>): string {
  if (node.kind === 'null') return 'null';
  if (node.kind === 'string') return '"" (empty)';
  const fallback = keyword(field, 'default');
  if (fallback === undefined || fallback === 'null' || isSecret(field)) return 'not sent';
  const text = fallback.startsWith('"') ? JSON.stringify(JSON.parse(fallback)) : compact(fallback);
  return `not sent · default ${text.length > 80 ? `${text.slice(0, 80)}…` : text}`;
}
