import type { Findings } from '@mcp-inspect/checks';
import type { TraceHeader, TraceView } from '@mcp-inspect/trace';
import type { SessionState } from '../contract.ts';
import type { Drafts } from '../state/drafts.ts';

/** Anything that the page can show as a session. */
export interface HostedSession {
  readonly id: string;
  readonly header: TraceHeader;
  readonly view: TraceView;
  readonly findings: Findings;
  readonly drafts: Drafts;
  /** Called before anything is shown, so that a crash cannot lose what was on screen. */
  flush(): void;
  state(): SessionState;
  close(): Promise<void>;
}

/** Tells the pages that something changed. Updates are normally batched, and `now` sends the update immediately. */
export type Changed = (urgency?: 'now') => void;
