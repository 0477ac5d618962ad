import { verbatim } from '@mcp-inspect/i18n/translatable';
import { LIST_KINDS } from '@mcp-inspect/protocol/spec';
import type { Conversation } from '@mcp-inspect/trace/conversation';
import { dispatcher } from './dispatch.ts';
import { type Evidence, type Finding, type FindingsSummary, isAtRow, SEVERITIES } from './finding.ts';
import { type Group, Ledger } from './ledger.ts';
import type { Rule } from './rule.ts';
import { RuleRunner } from './rule-runner.ts';
import { RULES } from './rules/index.ts';

const KEPT_OF_FLOOD = 50;
const KEPT_OF_CATALOG = 10_000;
const SHOWN_EVIDENCE = 20;

export interface FindingsOptions {
  /** Also runs the rules that need schema libraries, in a worker. */
  deep?: boolean;
  muted?: Iterable<string>;
  rules?: Rule[];
}

/** Runs the rules over a conversation. Make it before the conversation's first event. */
export class Findings {
  readonly muted: Set<string>;
  onChange?: () => void;
  private readonly rules: Rule[];
  private readonly ofEvents = new Ledger(KEPT_OF_FLOOD);
  private ofCatalog = new Ledger(KEPT_OF_CATALOG);
  private reviewed = { version: 0, size: 0 };
  private readonly runner: RuleRunner;
  private changes = 0;

  constructor(
    readonly conversation: Conversation,
    { deep = false, muted, rules = RULES }: FindingsOptions = {},
  ) {
    this.muted = new Set(muted);
    this.rules = rules;
    const runner = new RuleRunner(conversation, () => this.changed(), deep);
    this.runner = runner;
    const watchers = rules.map((rule) => rule.watch?.(runner.contextFor(rule, this.ofEvents)) ?? {});
    conversation.observe(
      dispatcher(watchers, (index, error) => runner.noteFailure(rules[index] as Rule, this.ofEvents, error)),
    );
  }

  mute(rule: string, muted = true): void {
    if (muted) this.muted.add(rule);
    else this.muted.delete(rule);
    this.changed();
  }

  /** The worst first, muted ones too. `concerns` narrows each to some of its evidence. */
  list(concerns?: (evidence: Evidence) => boolean): Finding[] {
    const findings = this.groups().map((group) => this.present(group, concerns));
    return ranked(findings.filter(({ count }) => count > 0));
  }

  /** In a flood the row's own evidence may be gone, and then the finding comes with its first. */
  atRow(row: number): Finding[] {
    this.reviewCatalog();
    const isHere = isAtRow(row);
    const groups = [...this.ofEvents.groupsAt(row), ...this.ofCatalog.groupsAt(row)];
    return ranked(groups.map((group) => this.present(group, group.evidence.some(isHere) ? isHere : undefined)));
  }

  /** The groups that count now: neither muted nor earlier. */
  current(): Group[] {
    return this.groups().filter((group) => !this.muted.has(group.rule) && !this.isEarlier(group));
  }

  summary(): FindingsSummary {
    const counts = { error: 0, warning: 0, hint: 0 };
    for (const { severity } of this.current()) counts[severity]++;
    const { catalog, connection } = this.conversation;
    return { ...counts, version: this.changes + catalog.version + connection.count, mutedRules: [...this.muted] };
  }

  /** Resolves when every rule has had its say on the events so far. */
  async settled(): Promise<void> {
    this.reviewCatalog('even in part');
    await this.runner.idle();
  }

  /** For a reader of files to wait on between slices: what comes faster than the worker can check goes unchecked. */
  caughtUp(): Promise<void> {
    return this.runner.idle();
  }

  private groups(): Group[] {
    this.reviewCatalog();
    return [...this.ofEvents.groups, ...this.ofCatalog.groups];
  }

  private isEarlier({ lastSeq }: Group): boolean {
    return lastSeq < this.conversation.connection.firstSeq;
  }

  private present(group: Group, concerns?: (evidence: Evidence) => boolean): Finding {
    const { lastSeq: _, evidence: kept, count, ...finding } = group;
    const evidence = concerns ? kept.filter(concerns) : kept;
    return {
      ...finding,
      message: evidence[0]?.message ?? verbatim(''),
      evidence: evidence.slice(0, SHOWN_EVIDENCE),
      count: evidence.length < kept.length ? evidence.length : count,
      muted: this.muted.has(group.rule) || undefined,
      earlier: this.isEarlier(group) || undefined,
    };
  }

  /** Runs only when someone looks. While pages still come in, it waits for the catalog to double. */
  private reviewCatalog(evenInPart?: 'even in part'): void {
    const { catalog } = this.conversation;
    if (catalog.version === this.reviewed.version) return;
    const size = LIST_KINDS.reduce((sum, kind) => sum + catalog.entries(kind).length, 0);
    const isPaging = Object.values(catalog.lists).some((list) => !list.complete && !list.error && !list.repeatedCursor);
    if (isPaging && !evenInPart && size < 2 * this.reviewed.size) return;
    this.reviewed = { version: catalog.version, size };
    const ledger = new Ledger(KEPT_OF_CATALOG);
    this.ofCatalog = ledger;
    for (const rule of this.rules)
      this.runner.guard(rule, ledger, () => rule.review?.(this.runner.contextFor(rule, ledger)));
  }

  private changed(): void {
    this.changes++;
    this.onChange?.();
  }
}

const ranked = (findings: Finding[]): Finding[] =>
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
