import { errorText, msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { Conversation } from '@mcp-inspect/trace';
import type { Job, Outcome } from './deep/job.ts';
import { deepQueue } from './deep/queue.ts';
import type { FindingStore } from './finding-store.ts';
import type { Report, Rule, RuleContext } from './rule.ts';
import { notChecked } from './rules/not-checked.ts';

/** Gives rules their context, and turns any failure of a rule into a `not-checked` finding. */
export class RuleRunner {
  private unfinished = 0;
  private readonly waiters: (() => void)[] = [];

  constructor(
    private readonly conversation: Conversation,
    private readonly changed: () => void,
    private readonly deep: boolean,
    private readonly serverName?: string,
  ) {}

  contextFor(rule: Rule, store: FindingStore): RuleContext {
    return {
      conversation: this.conversation,
      serverName: this.serverName,
      report: (report) => this.report(rule, store, report),
      runJob: (job, seq, onIssues, onPass) =>
        this.submit(job, (outcome) => {
          if (!Array.isArray(outcome)) this.reportNotChecked(rule, store, outcome, seq);
          else if (outcome.length > 0) this.guard(rule, store, () => onIssues(outcome));
          else onPass?.();
        }),
    };
  }

  guard(rule: Rule, store: FindingStore, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.reportFailure(rule, store, error);
    }
  }

  reportFailure(rule: Rule, store: FindingStore, error: unknown): void {
    this.reportNotChecked(
      rule,
      store,
      msg('check.not-checked.rule-failed', 'The rule failed with this error: {error}', { error: errorText(error) }),
      this.conversation.lastSeq,
    );
  }

  /** Resolves when the worker has finished every job. */
  async idle(): Promise<void> {
    if (this.unfinished === 0) return;
    deepQueue.resume();
    await new Promise<void>((resolve) => this.waiters.push(resolve));
  }

  private submit(job: Job, done: (outcome: Outcome) => void): void {
    if (!this.deep) return;
    this.unfinished++;
    deepQueue.add(job, (outcome) => {
      done(outcome);
      if (--this.unfinished === 0) for (const resolve of this.waiters.splice(0)) resolve();
    });
  }

  private report(rule: Rule, store: FindingStore, report: Report): void {
    store.add(rule, report, report.row ?? this.conversation.rows.rowOf(report.seq));
    this.changed();
  }

  private reportNotChecked({ id }: Rule, store: FindingStore, reason: Translatable, seq: number): void {
    const message = sentences(
      msg('check.not-checked.message', 'The rule `{id}` could not check this.', { id }),
      reason,
    );
    const fix = msg(
      'check.not-checked.fix',
      'The result is unknown, so check this yourself. If a schema was too slow here, simplify it: it can also block a host.',
    );
    this.report(notChecked, store, { seq, group: `${id} ${reason.code}`, message, fix });
  }
}
