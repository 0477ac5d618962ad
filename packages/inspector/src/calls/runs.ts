import type { CaseOptions } from '@mcp-inspect/calls/exercise/options';
import type { CallResult } from '@mcp-inspect/calls/expect';
import type { SavedCall } from '@mcp-inspect/calls/file';
import { casesOf, runExercise } from '@mcp-inspect/calls/node/run-exercise';
import { environmentOf, runSavedCalls } from '@mcp-inspect/calls/node/run-saved';
import { Runner } from '@mcp-inspect/calls/node/runner';
import type { HostedSession } from '../sessions/hosted-session.ts';
import { LiveSession } from '../sessions/live-session.ts';
import type { Logged, SavedResults, Sheet } from './calls-contract.ts';

const KEPT_SHEETS = 30;

/** One session's runs of saved calls and of cases. They live here, so a reload keeps them going. */
export class Runs {
  /** The environment, and what has been captured. */
  readonly values: Map<string, string>;
  /** By the call's source: once that is edited, the result no longer speaks for it. */
  private readonly results = new Map<string, Logged<CallResult>>();
  private readonly sheets = new Map<string, Sheet & { tool: string }>();
  private waiting: SavedCall[] = [];
  private lastSheet = 0;
  private runner?: Runner;

  constructor(
    private readonly session: HostedSession,
    private readonly changed: () => void,
  ) {
    this.values = environmentOf(session instanceof LiveSession ? session.client.target : undefined);
  }

  savedResults(file: SavedCall[]): SavedResults {
    return {
      results: file.flatMap(({ source }) => this.results.get(source) ?? []),
      waiting: this.waiting.map(({ name }) => name),
    };
  }

  runSaved(live: LiveSession, file: SavedCall[], chosen: SavedCall[]): void {
    this.start(live, async (runner) => {
      this.waiting = [...chosen];
      for (const { source } of chosen) this.results.delete(source);
      for await (const result of runSavedCalls(runner, file, chosen, this.values))
        this.results.set(this.waiting.shift()?.source ?? '', this.logged(result));
    });
  }

  sheet(tool: string, options: CaseOptions): Sheet | null {
    const definition = this.session.view.conversation.catalog.find('tools', tool)?.text;
    if (definition === undefined) return null;
    const key = JSON.stringify([definition, options.seed, options.most, options.usual]);
    const sheet = this.sheets.get(key) ?? {
      id: ++this.lastSheet,
      tool,
      cases: casesOf(definition, options),
      results: [],
      running: false,
    };
    this.sheets.set(key, sheet);
    const unused = [...this.sheets].filter(([, each]) => each.results.length === 0 && !each.running && each !== sheet);
    for (const [old] of unused.slice(0, -KEPT_SHEETS)) this.sheets.delete(old);
    return sheet;
  }

  sendSheet(live: LiveSession, id: number): void {
    const sheet = [...this.sheets.values()].find((each) => each.id === id);
    if (!sheet) throw new Error('These cases are out of date. Reload the page.');
    this.start(live, async (runner) => {
      Object.assign(sheet, { results: [], running: true });
      for await (const result of runExercise(runner, sheet.tool, sheet.cases)) sheet.results.push(this.logged(result));
      // The last case too may have killed the server, and the page goes on being used.
      await runner.revive();
    });
  }

  stop(): void {
    this.runner?.stop();
  }

  private logged<Result extends { seq?: number }>(result: Result): Logged<Result> {
    this.changed();
    return { ...result, row: result.seq ? this.session.view.conversation.rows.rowOf(result.seq) : undefined };
  }

  private start(live: LiveSession, run: (runner: Runner) => Promise<void>): void {
    if (this.runner) throw new Error('Saved calls or cases are being sent already. Wait for them, or stop them.');
    live.client.assertReady();
    this.runner = new Runner(live.client, () => live.connect());
    run(this.runner)
      .catch((error) => live.client.recorder.record({ type: 'note', text: `The run ended early: ${error.message}` }))
      .finally(() => {
        this.runner = undefined;
        this.waiting = [];
        for (const sheet of this.sheets.values()) sheet.running = false;
        this.changed();
      });
    this.changed();
  }
}
