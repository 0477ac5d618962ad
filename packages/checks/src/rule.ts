import type { Translatable } from '@mcp-inspect/i18n';
import type { Conversation, EventOf, Placement, TraceEvent } from '@mcp-inspect/trace';
import type { Issue, Job } from './deep/job.ts';
import type { Evidence, Finding, RuleInfo } from './finding.ts';

/** One occurrence of a problem. Severity and source default to the rule's. */
export interface Report extends Evidence, Partial<Pick<Finding, 'severity' | 'source'>> {
  fix: Translatable;
  /** A rule's reports with the same group become one finding, with one fix. Use ids and codes here, never a message's text. */
  group?: string;
}

export interface RuleContext {
  conversation: Conversation;
  /** The server's name in a config file, if it came from one. */
  serverName?: string;
  /** May be called at any time, also from an asynchronous callback. */
  report(report: Report): void;
  /** Runs a job in the worker, and calls back with its issues or its success. Does nothing unless `FindingsOptions.deep` is set. */
  runJob(job: Job, seq: number, onIssues: (issues: Issue[]) => void, onPass?: () => void): void;
}

export type Frame = EventOf<'frame'>;

/** Hooks by event type, and for the messages in frames. Each runs after the conversation has processed the event. */
export type Watcher = { [Type in TraceEvent['type']]?: (event: EventOf<Type>) => void } & {
  serverMessage?(placement: Placement, frame: Frame): void;
  clientMessage?(placement: Placement, frame: Frame): void;
  /** A server's message that answers a request. */
  reply?(placement: Required<Placement>, frame: Frame): void;
};

/** A rule without `watch` and `review` is reported by a command. It is defined so that it can be listed and muted. */
export interface Rule extends RuleInfo {
  /** Called once per conversation, so the rule's state can live in the closure. */
  watch?(context: RuleContext): Watcher;
  /** Called when the lists have changed. The rule's reports about the earlier lists are dropped. */
  review?(context: RuleContext): void;
}
