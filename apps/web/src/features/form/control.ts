import { t } from '@mcp-inspect/i18n/translate';
import type { JsonPath } from '@mcp-inspect/json';
import { clip, compact } from '@mcp-inspect/json';
import type { DraftNode, View, Violation } from '@mcp-inspect/schema';
import { type Field, isSecret, keyword } from '@mcp-inspect/schema';
import { createContext } from 'react';

export type Suggest = (name: string, typed: string) => Promise<string[]>;

export const FormContext = createContext<{ violations: Violation[]; suggest?: Suggest; singleLine?: boolean }>({
  violations: [],
});

/** The props of every control. */
export interface ControlProps {
  field: Field;
  node: View['node'];
  required: boolean;
  path: JsonPath;
  /** Attributes to spread on the input element. */
  input: { id: string; 'aria-label': string; 'aria-describedby': string; 'aria-required': boolean };
  onChange(node: DraftNode): void;
}

export const emptyPlaceholder = (literal: '""' | '[]' | '{}'): string => t('{literal} (empty)', { literal });

function defaultText(field: Field): string | undefined {
  const value = keyword(field, 'default');
  if (value === undefined || value === 'null' || isSecret(field)) return undefined;
  const text = value.startsWith('"') ? JSON.stringify(JSON.parse(value)) : compact(value);
  return clip(text, 80);
}

/** The placeholder that says what a blank field sends. If the field's default is shown, `example` is not. */
export function blankPlaceholder({ field, node }: Pick<ControlProps, 'field' | 'node'>, example?: string): string {
  if (node.kind === 'null') return 'null';
  if (node.kind === 'string') return example ? t('"" (empty) · like {example}', { example }) : emptyPlaceholder('""');
  const value = defaultText(field);
  if (value !== undefined) return t('not sent · default {value}', { value });
  return example ? t('not sent · like {example}', { example }) : t('not sent');
}
