// What the views in a chat want the model to be told. It waits above the message box, and goes with the next message.
import type { ChatAttachment } from '@mcp-inspect/inspector/contract';
import { itemsOf, sliceAt } from '@mcp-inspect/json';
import { CHAT_LIMITS } from '@mcp-inspect/model';
import { createContext, use, useEffect } from 'react';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { useSessionId } from '../../data/session.ts';
import type { AppViewProps } from '../../data/slots.ts';

export interface ViewNote {
  key: number;
  /** The `stateKey` of its view. */
  view: string;
  attachment: ChatAttachment;
}

export type ViewNotes = StoreApi<ViewNote[]>;

export const createViewNotes = (): ViewNotes => createStore<ViewNote[]>(() => []);

/** Absent in a chat that is only read. */
export const ViewNotesContext = createContext<ViewNotes | undefined>(undefined);

export const dropNotes = (notes: ViewNotes, isDropped: (note: ViewNote) => boolean): void =>
  notes.setState((all) => all.filter((each) => !isDropped(each)), true);

let lastKey = 0;

/** Collects one view's notes. They leave with its card, so that another chat or branch never gets them. */
export function useNoteTaker(view: string, tool: string): AppViewProps['onTell'] {
  const notes = use(ViewNotesContext);
  const session = useSessionId();
  useEffect(() => () => notes && dropNotes(notes, (each) => each.view === view), [notes, view]);
  if (!notes) return undefined;
  return (kind, params) => {
    if (kind === 'view-context') dropNotes(notes, (each) => each.view === view && each.attachment.kind === kind);
    if (itemsOf(sliceAt(params, ['content'])).length === 0 && !sliceAt(params, ['structuredContent'])) return;
    const note = { key: ++lastKey, view, attachment: { session, kind, id: tool, arguments: params } };
    notes.setState((all) => [...all, note].slice(-CHAT_LIMITS.attachments), true);
  };
}
