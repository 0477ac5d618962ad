import type { Proposal } from '@mcp-inspect/calls';
import type { Mark, Subject } from '@mcp-inspect/checks/browser';
import type { CallSource, RequestDraft, TurnView } from '@mcp-inspect/inspector/contract';
import type { ListKind } from '@mcp-inspect/protocol';
import type { CatalogListing, Row } from '@mcp-inspect/trace';
import { type ComponentType, createContext, type ReactNode, use } from 'react';
import type { EntryId, showEntry } from './entry-id.ts';
import type { ListedEntry } from './listed-entries.ts';

export interface SaveRequest {
  from: CallSource;
  /** Overrides the proposed values. */
  preset?: Partial<Pick<Proposal, 'name' | 'outcome' | 'contains'>>;
}

export interface AppViewProps {
  /** The name of a tool that has a view. */
  tool: string;
  /** The row of its call. Absent until the call is sent. */
  row?: number;
  /** The start of the arguments, while a model writes them. */
  partialInput?: string;
  /** Why the call will never be sent. */
  cancelled?: string;
  /** Names the view's saved state, if `row` is not known from the start. */
  stateKey?: string;
  /** Gets the params of each `ui/message`, and of each new `ui/update-model-context`, as JSON. */
  onTell?(kind: 'view-message' | 'view-context', params: string): void;
}

/** The components that one feature shows on another feature's screen. `app/slots.ts` provides the implementations. */
export interface Slots {
  AppView: ComponentType<AppViewProps>;
  /** Shown with a result's earlier runs. `startedRow` is the call that the Run button last sent. */
  RerunBar: ComponentType<{ entry: EntryId; row: number; startedRow?: number }>;
  /** What the server printed during a call. With `call`, a failure that has no stack trace says how to get one. */
  CallOutput: ComponentType<{ row: number; call?: Row }>;
  ChatLinks: ComponentType<{ row: number }>;
  EntryList: ComponentType<{
    tab: Exclude<ListKind, 'templates'>;
    entries: ListedEntry[];
    selected?: EntryId;
    onShow?: typeof showEntry;
    actions?: ReactNode;
    children?: ReactNode;
  }>;
  ExerciseButton: ComponentType<{ entry: EntryId }>;
  ExportButton: ComponentType;
  FindingMark: ComponentType<{ marks?: Mark[] }>;
  FindingNotes: ComponentType<{ row?: number; subject?: Subject; inLog?: boolean }>;
  ListProblem: ComponentType<{ kind: ListKind; listing?: CatalogListing | null }>;
  ModelView: ComponentType<{ entry: EntryId; definition: string }>;
  OwnSessionButton: ComponentType<{ request?: RequestDraft }>;
  PastSessions: ComponentType;
  ResultDiff: ComponentType<{ row: Row }>;
  RowStack: ComponentType<{ row: Row }>;
  SaveCallButton: ComponentType<Partial<SaveRequest>>;
  SaveCaseButton: ComponentType<{ turn: TurnView }>;
  /** A chat or an eval run, to read. `chat` is the id of any turn of it. */
  Transcript: ComponentType<{ chat: number }>;
}

export const SlotsContext = createContext<Slots | undefined>(undefined);

export const useSlots = (): Slots => use(SlotsContext) as Slots;
