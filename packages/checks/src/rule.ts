import type { Translatable } from '@mcp-inspect/i18n/translatable';
import type { Conversation } from '@mcp-inspect/trace/conversation';
import type { EventOf, TraceEvent } from '@mcp-inspect/trace/events';
import type { Placement } from '@mcp-inspect/trace/log/exchanges';
import type { Issue, Job } from './deep/job.ts';
import type { Evidence, Finding, RuleInfo } from './finding.ts';

/** What a rule says of one occurrence. Severity and source are the rule's unless given. */
export interface Report extends Omit<Evidence, 'message'>, Partial<Pick<Finding, 'severity' | 'source'>> {
  message: string | Translatable;
  fix: string | Translatable;
  /** A rule's reports make one finding for each value of this. Reports that need different fixes differ here. */
  group?: string;
}

export interface RuleContext {
  conversation: Conversation;
  /** May be called at any time, also after a wait. */
  report(report: Report): void;
  /** Has the worker do a job about an event, and calls back if it finds issues. Does nothing for `list` and `call`. */
  ask(job: Job, seq: number, onIssues: (issues: Issue[]) => void): void;
}

export type Frame = EventOf<'frame'>;

/** Hooks by event type, and for the messages in frames. Each runs after the conversation has taken the event in. */
export type Watcher = { [Type in TraceEvent['type']]?: (event: EventOf<Type>) => void } & {
  serverMessage?(placement: Placement, frame: Frame): void;
  clientMessage?(placement: Placement, frame: Frame): void;
  /** A server's message that answers a request. */
  reply?(placement: Required<Placement>, frame: Frame): void;
};

/** A rule with neither method is reported by a command of its own, and is here to be listed and muted. */
export interface Rule extends RuleInfo {
  /** Called once per conversation, so the rule's state can live in the closure. */
  watch?(context: RuleContext): Watcher;
  /** Called when the lists have changed. What it reported of the earlier lists is dropped. */
  review?(context: RuleContext): void;
}
