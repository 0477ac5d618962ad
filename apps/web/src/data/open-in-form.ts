import { t } from '@mcp-inspect/i18n/translate';
import { stringAt } from '@mcp-inspect/json';
import { RUN_METHODS } from '@mcp-inspect/protocol';
import { replaceDraft } from './draft-undo.ts';
import { draftKey, draftOfParams } from './entry-draft.ts';
import { showEntry } from './entry-id.ts';

const kindOf = (method: string | undefined) =>
  (['tools', 'resources', 'prompts'] as const).find((kind) => RUN_METHODS[kind] === method);

export const hasForm = (method: string | undefined): boolean => kindOf(method) !== undefined;

/** Puts a request's exact params in its entry's form, and shows the form. */
export function openInForm({ session, method, params }: { session: string; method: string; params?: string }): void {
  const kind = kindOf(method);
  const id = stringAt(params, [kind === 'resources' ? 'uri' : 'name']);
  if (!kind || id === undefined) throw new Error(t('This request names no tool, resource or prompt.'));
  const entry = { kind, id, occurrence: 0 };
  replaceDraft({ session, key: draftKey(entry), value: draftOfParams(params) });
  showEntry(entry);
}
