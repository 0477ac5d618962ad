import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { CaseContent } from '@mcp-inspect/calls';
import { errorText, msg } from '@mcp-inspect/i18n';
import { stringAt, withMember } from '@mcp-inspect/json';
import { maskKeys } from '@mcp-inspect/protocol';
import {
  type CaseReport,
  type Column,
  EVAL_LIMITS,
  type EvalFailure,
  type EvalPlan,
  type EvalReport,
  type RunResult,
} from '../evals/eval-types.ts';
import { REPORT_VERSION, summarize, tally } from '../evals/report.ts';
import { choiceLabel } from '../providers.ts';
import type { ModelFailureCode } from '../types.ts';
import { allowedNames } from './chat-rules.ts';
import { type ChatTool, offerTools, systemPromptOf, type ToolServer } from './chat-tools.ts';
import { digestOf } from './eval-digest.ts';
import { runOnce } from './eval-once.ts';
import { type EvalSettings, planEval, runsOf } from './eval-plan.ts';
import { MAX_DELAY_MS } from './model.ts';
import type { Completer } from './model-options.ts';

export interface EvalOptions extends EvalSettings {
  models: Completer[];
  server: ToolServer;
  concurrency?: number;
  /** The path of the session's trace. */
  trace?: string;
  /** Called after each run. */
  onProgress?(done: number): void;
}

/** Failures that have nothing to do with the case, so that the next request would meet them again. */
const LASTING = new Set<string>([
  'key-missing',
  'key-refused',
  'forbidden',
  'unreachable',
  'wrong-address',
  'unknown-model',
  'no-credit',
  'schema-refused',
  'tools-unsupported',
] satisfies ModelFailureCode[]);
/** A model that has answered before is given up only after this many of them in a row. */
const LASTING_IN_A_ROW = 3;

const SERVER_GONE: EvalFailure = {
  code: 'server-gone',
  cause: msg('eval.server-gone', 'The server ended or restarted while its tools were allowed to run.'),
  fix: msg('eval.server-gone-fix', 'Check the log for the cause, then run the cases again.'),
};

interface Lane {
  column: Column;
  model: Completer;
  tools: ChatTool[];
  hasAnswered: boolean;
  failuresInARow: number;
  stoppedBy?: EvalFailure;
}

interface Job {
  lane: Lane;
  each: CaseContent;
  row: CaseReport;
}

/** Two choices may have the same name, such as one model at two addresses. */
function labelsOf(models: Completer[]): string[] {
  return models
    .map(({ choice }) => choiceLabel(choice))
    .map((label, at, all) => {
      const earlier = all.slice(0, at).filter((other) => other === label).length;
      return earlier > 0 ? `${label} (${earlier + 1})` : label;
    });
}

/** Runs every case several times on every model, against the catalog as it was at the start. */
export class EvalRun {
  readonly plan: EvalPlan;
  private readonly draft: EvalReport;
  private readonly jobs: Job[];
  private readonly system: string;
  private readonly allow: string[];
  private readonly connectionCount: number;
  private readonly stopper = new AbortController();
  private done = 0;

  /** Sends nothing. Throws if the options cannot be used. */
  constructor(private readonly options: EvalOptions) {
    const { server, models, cases, allow = [], trace } = options;
    const tools = offerTools([server]);
    this.plan = planEval(options, models.length, tools);
    this.allow = allowedNames(allow, tools);
    this.system = systemPromptOf([server]);
    this.connectionCount = server.client.conversation.connection.count;
    setMaxListeners(0, this.stopper.signal);

    const wording = new Map(options.descriptions);
    const reword = (tool: ChatTool): ChatTool =>
      wording.has(tool.tool)
        ? { ...tool, definition: withMember(tool.definition, 'description', JSON.stringify(wording.get(tool.tool))) }
        : tool;
    const labels = labelsOf(models);
    const lanes = models.flatMap((model, at) =>
      (wording.size > 0 ? [false, true] : [false]).map((reworded) => ({
        column: { model: labels[at] ?? '', reworded },
        model,
        tools: reworded ? tools.map(reword) : tools,
        hasAnswered: false,
        failuresInARow: 0,
      })),
    );
    this.jobs = cases.flatMap((each) => lanes.map((lane) => ({ lane, each, row: this.rowOf(each, lane.column) })));
    this.draft = {
      version: REPORT_VERSION,
      id: randomBytes(6).toString('hex'),
      startedAt: new Date().toISOString(),
      state: 'running',
      trace,
      allow,
      tools: tools.map(({ tool, definition }) => {
        const description = stringAt(definition, ['description']);
        return { name: tool, description: description && maskKeys(description), reworded: wording.get(tool) };
      }),
      progress: { done: 0, planned: this.plan.runs },
      columns: lanes.map(({ column }) => ({ ...column, ...tally([]), confusions: [] })),
      cases: this.jobs.map(({ row }) => row),
    };
  }

  get id(): string {
    return this.draft.id;
  }

  /** The report so far. */
  report(): EvalReport {
    return summarize(this.draft);
  }

  /** Never rejects. */
  async run(): Promise<EvalReport> {
    // One round of all cases after another, so that an eval that ends early has some runs of each.
    const queue = this.jobs
      .flatMap((job) => Array.from({ length: job.row.planned }, (_, round) => ({ job, round })))
      .sort((one, other) => one.round - other.round)
      .map(({ job }) => job);
    // Each column's first run goes before the rest, so that a wrong key costs one request.
    const firsts = queue.splice(0, this.draft.columns.length);
    try {
      await this.work(firsts);
      await this.work(queue);
    } catch (error) {
      this.stop({ code: 'unexpected', cause: errorText(error) });
    }
    if (this.draft.state === 'running') this.draft.state = this.draft.stoppedBy ? 'stopped' : 'done';
    return this.report();
  }

  /** Runs that have not ended are not counted. With no failure, the eval counts as cancelled. */
  stop(failure?: EvalFailure): void {
    if (this.draft.state !== 'running') return;
    this.draft.state = failure ? 'stopped' : 'cancelled';
    this.draft.stoppedBy = failure ?? this.draft.stoppedBy;
    this.stopper.abort();
  }

  private rowOf(each: CaseContent, column: Column): CaseReport {
    const problem = this.plan.warnings.find(({ name, isFatal }) => isFatal && name === each.name)?.text;
    return {
      name: each.name,
      ...tally([]),
      status: 'running',
      ...column,
      planned: problem ? 0 : runsOf(each, this.options),
      threshold: each.threshold ?? 1,
      problem,
      prompt: each.prompt,
      draft: each.isDraft ?? false,
      digest: digestOf(each),
      expected: each.calls?.map(({ tool }) => tool),
      results: [],
    };
  }

  private async work(jobs: Job[]): Promise<void> {
    const { allow } = this;
    const { server, concurrency = EVAL_LIMITS.defaultConcurrency } = this.options;
    const common = { recorder: server.client.recorder, system: this.system, signal: this.stopper.signal, allow };
    const waiting = jobs.values();
    const worker = async () => {
      for (const { lane, each, row } of waiting) {
        if (lane.stoppedBy || this.stopper.signal.aborted) continue;
        const result = await runOnce(each, { ...common, model: lane.model, tools: lane.tools });
        // What a model does with a dead server's results says nothing about the descriptions.
        if (allow.length > 0 && this.isServerGone()) this.stop(SERVER_GONE);
        else if (result) this.add(lane, row, result);
      }
    };
    await Promise.all(Array.from({ length: concurrency }, worker));
  }

  private isServerGone(): boolean {
    const { client } = this.options.server;
    return !client.isReady || client.conversation.connection.count !== this.connectionCount;
  }

  private add(lane: Lane, row: CaseReport, result: RunResult): void {
    const { error } = result;
    row.results.push(result);
    lane.hasAnswered ||= !error;
    lane.failuresInARow = error && LASTING.has(error.code) ? lane.failuresInARow + 1 : 0;
    const mustWait = (error?.waitMs ?? 0) > MAX_DELAY_MS;
    if (error && (mustWait || lane.failuresInARow >= (lane.hasAnswered ? LASTING_IN_A_ROW : 1))) {
      lane.stoppedBy = error;
      this.draft.stoppedBy ??= error;
      for (const job of this.jobs)
        if (job.lane === lane && job.row.results.length < job.row.planned) job.row.problem ??= error.cause;
    }
    this.options.onProgress?.(++this.done);
  }
}
