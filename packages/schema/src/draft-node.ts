// A stored format. A node says what it holds without the schema, so typed values outlive any change of schema.

export type DraftNode =
  /** Not sent. `before` is what undoing that brings back. */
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
  /** The key was typed, so the member stays a row even while its key equals a property's name. */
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
