import { indent, isObject, parsePlain, withMember } from '@mcp-inspect/json';
import { useDraft } from '../../data/drafts.ts';

export const useComposerText = () => useDraft<string>('composer');

/** Indents a frame for editing. A request gets a new id, because a server may refuse a repeated id. */
export function toComposerText(frame: string): string {
  const value = parsePlain(frame);
  if (!isObject(value)) return frame;
  const isRequest = 'method' in value && 'id' in value;
  return indent(isRequest ? withMember(frame, 'id', `"edit-${Date.now().toString(36)}"`) : frame);
}
