// A stored format. A node can be read without the schema, so the user's input is kept when the schema changes.

export type DraftNode =
  /** The field is not sent. `before` is the earlier value, for undo. */
  | { kind: 'absent'; before?: DraftNode }
  | { kind: 'null'; before?: DraftNode }
  | { kind: 'string' | 'number'; text: string }
  /** JSON text, perhaps half typed. It is shown as fields where it fits them, unless it is `pinned` to the editor. */
  | { kind: 'json'; text: string; pinned?: true }
  /** Only the members that were touched. */
  | { kind: 'object'; members: DraftMember[] }
  /** null stands for an untouched item. */
  | { kind: 'array'; items: (DraftNode | null)[] }
  /** What was typed under each branch; only that of `branch` is sent. */
  | { kind: 'union'; branch: number; values: (DraftNode | null)[] };

export interface DraftMember {
  key: string;
  value?: DraftNode;
  /** The user typed the key. The member stays an editable row, even if the key equals a declared property's name. */
  typedKey?: true;
}

export const DRAFT_VERSION = 1;

export interface FormDraft {
  version: number;
  value: DraftNode;
}

export const ABSENT: DraftNode = { kind: 'absent' };
export const jsonNode = (text: string): DraftNode => ({ kind: 'json', text });
export const draftOf = (value: DraftNode): FormDraft => ({ version: DRAFT_VERSION, value });
