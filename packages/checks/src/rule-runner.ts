import type { Conversation } from '@mcp-inspect/trace/conversation';
import type { Job, Outcome } from './deep/job.ts';
import { deepQueue } from './deep/queue.ts';
import type { Ledger } from './ledger.ts';
import type { Report, Rule, RuleContext } from './rule.ts';
import { notChecked } from './rules/not-checked.ts';

/** Gives rules their context, and turns whatever goes wrong with one into a `not-checked` finding. */
export class RuleRunner {
  private unfinished = 0;
  private readonly waiters: (() => void)[] = [];

  constructor(
    private readonly conversation: Conversation,
    private readonly changed: () => void,
    private readonly deep: boolean,
  ) {}

  contextFor(rule: Rule, ledger: Ledger): RuleContext {
    return {
      conversation: this.conversation,
      report: (report) => this.report(rule, ledger, report),
      ask: (job, seq, onIssues) =>
        this.submit(job, (outcome) => {
          if (typeof outcome === 'string') this.giveUp(rule, ledger, outcome, seq);
          else if (outcome.length > 0) this.guard(rule, ledger, () => onIssues(outcome));
        }),
    };
  }

  guard(rule: Rule, ledger: Ledger, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.noteFailure(rule, ledger, error);
    }
  }

  noteFailure(rule: Rule, ledger: Ledger, error: unknown): void {
    this.giveUp(rule, ledger, `the rule failed (${error}).`, this.conversation.lastSeq);
  }

  /** Resolves when the worker has answered all that it was asked. */
  async idle(): Promise<void> {
    if (this.unfinished > 0) await new Promise<void>((resolve) => this.waiters.push(resolve));
  }

  private submit(job: Job, done: (outcome: Outcome) => void): void {
    if (!this.deep) return;
    this.unfinished++;
    deepQueue.add(job, (outcome) => {
      done(outcome);
      if (--this.unfinished === 0) for (const resolve of this.waiters.splice(0)) resolve();
    });
  }

  private report(rule: Rule, ledger: Ledger, report: Report): void {
    ledger.add(rule, report, report.row ?? this.conversation.rows.rowOf(report.seq));
    this.changed();
  }

  private giveUp({ id }: Rule, ledger: Ledger, why: string, seq: number): void {
    const message = `This was not checked for \`${id}\`: ${why}`;
    const fix = 'It may or may not have that fault. A schema that stalls this check can stall a host too.';
    this.report(notChecked, ledger, { seq, group: `${id} ${why.slice(0, 20)}`, message, fix });
  }
}
