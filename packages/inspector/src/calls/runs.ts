import {
  type CallResult,
  type CaseOptions,
  type Coverage,
  CWD,
  ENV,
  measureCoverage,
  type ProposalContext,
  type SavedCall,
  toolNameOf,
} from '@mcp-inspect/calls';
import { casesOf, environmentOf, Runner, runExercise, runSavedCalls } from '@mcp-inspect/calls/node';
import { errorText, msg, UserError } from '@mcp-inspect/i18n';
import { stringAt } from '@mcp-inspect/json';
import { note } from '@mcp-inspect/trace';
import type { HostedSession } from '../sessions/hosted-session.ts';
import { LiveSession } from '../sessions/live-session.ts';
import type { CaseSet, SavedResults, WithRunInfo } from './calls-contract.ts';
import type { OtherSessions } from './other-sessions.ts';

const MAX_UNUSED_CASE_SETS = 30;
const MAX_VALUES_PER_CAPTURE = 100;
const RESTARTED = msg('run.restarted', 'The run was stopped, because the server was restarted.');

const captureNamesOf = (calls: SavedCall[]) => calls.flatMap(({ capture }) => capture.map(([name]) => name));

/**
 * One session's runs of saved calls and of cases. They run in the inspector process, so they continue after a page
 * reload.
 */
export class Runs {
  /** The values that saved calls can use, by name: environment values, and values captured from replies. */
  private readonly values: Map<string, string>;
  /** Current and earlier values of each capture, because a form may still contain an id from before the latest run. */
  private readonly history = new Map<string, string[]>();
  /** Keyed by the call's source, so that editing a call discards its result. */
  private readonly results = new Map<string, WithRunInfo<CallResult>>();
  private readonly caseSets = new Map<string, CaseSet & { tool: string }>();
  private waiting: SavedCall[] = [];
  private lastCaseSetId = 0;
  private runner?: Runner;

  constructor(
    private readonly session: HostedSession,
    private readonly others: OtherSessions,
    private readonly changed: () => void,
  ) {
    this.values = environmentOf(session instanceof LiveSession ? session.client.target : undefined);
  }

  proposalContext(file: SavedCall[]): ProposalContext {
    const captures = file.flatMap(({ name: call, params, capture }) =>
      capture.map(([name, pointer]) => {
        const [tool, values] = [stringAt(params, ['name']) ?? '', this.history.get(name) ?? []];
        return [name, { name, call, tool, pointer, values }] as const;
      }),
    );
    const captured = new Map(captures);
    const isFromEnvironment = (name: string) => name.startsWith(ENV) || (name === CWD && !captured.has(name));
    return {
      environment: new Map([...this.values].filter(([name]) => isFromEnvironment(name))),
      names: file.map(({ name }) => name),
      captured: [...captured.values()],
    };
  }

  /** Stores the values of a newly saved call. `file` holds the calls that were saved before it. */
  addValues(values: [name: string, value: string][], file: SavedCall[]): void {
    const captures = captureNamesOf(file);
    for (const [name, value] of values) {
      // A removed call may have had a capture of this name.
      if (!captures.includes(name)) this.history.delete(name);
      this.values.set(name, value);
      this.remember(name);
    }
  }

  private remember(name: string): void {
    const value = this.values.get(name);
    if (value) this.history.set(name, [...new Set(this.history.get(name)).add(value)].slice(-MAX_VALUES_PER_CAPTURE));
  }

  savedResults(file: SavedCall[]): SavedResults {
    return {
      results: file.flatMap(({ source }) => this.results.get(source) ?? []),
      waiting: this.waiting.map(({ name }) => name),
      others: this.others.ids(),
    };
  }

  /** A call that has not run yet counts for the tool that it names. A skipped one does not, as in `test`. */
  coverage(file: SavedCall[]): Coverage {
    const { catalog, connection } = this.session.view.conversation;
    const tools = file.map((call) => (this.results.get(call.source) ?? { tool: toolNameOf(call) }).tool);
    return measureCoverage(catalog, !connection.readySeq || 'tools' in connection.serverCapabilities, tools);
  }

  runSaved(live: LiveSession, file: SavedCall[], chosen: SavedCall[]): void {
    this.start(live, async (runner) => {
      this.waiting = [...chosen];
      for (const { source } of chosen) this.results.delete(source);
      for await (const result of runSavedCalls(runner, file, chosen, this.values)) {
        const call = this.waiting.shift() as SavedCall;
        this.results.set(call.source, this.withRow({ ...result, output: undefined }));
        for (const [name] of call.capture) this.remember(name);
      }
    });
  }

  caseSet(tool: string, options: CaseOptions): CaseSet | null {
    const definition = this.session.view.conversation.catalog.find('tools', tool)?.text;
    if (definition === undefined) return null;
    const key = JSON.stringify([definition, options.seed, options.most, options.usual]);
    const caseSet = this.caseSets.get(key) ?? {
      id: ++this.lastCaseSetId,
      tool,
      cases: casesOf(definition, options),
      results: [],
      running: false,
    };
    this.caseSets.set(key, caseSet);
    const unused = [...this.caseSets].filter(
      ([, each]) => each.results.length === 0 && !each.running && each !== caseSet,
    );
    for (const [old] of unused.slice(0, -MAX_UNUSED_CASE_SETS)) this.caseSets.delete(old);
    return caseSet;
  }

  sendCases(live: LiveSession, id: number): void {
    const caseSet = [...this.caseSets.values()].find((each) => each.id === id);
    if (!caseSet) throw new UserError(msg('exercise.stale-cases', 'These cases are out of date. Reload the page.'));
    this.start(live, async (runner) => {
      Object.assign(caseSet, { results: [], running: true });
      for await (const result of runExercise(runner, caseSet.tool, caseSet.cases))
        caseSet.results.push(this.withRow(result));
      // Restart the server if the last case crashed it, because the session stays open.
      await runner.ensureConnected();
    });
  }

  stop(): void {
    this.runner?.stop();
  }

  private withRow<Result extends { seq?: number; session?: string }>(result: Result): WithRunInfo<Result> {
    this.changed();
    if (result.session) {
      const other = this.others.get(result.session);
      return { ...result, sentOn: other?.id, row: result.seq ? other?.rowOf(result.seq) : undefined };
    }
    return { ...result, row: result.seq ? this.session.view.conversation.rows.rowOf(result.seq) : undefined };
  }

  private start(live: LiveSession, run: (runner: Runner) => Promise<void>): void {
    if (this.runner)
      throw new UserError(
        msg('run.busy', 'Saved calls or cases are being sent already. Wait for them to finish, or stop them.'),
      );
    live.client.assertReady();
    const { connection } = live.client.conversation;
    let interrupted: number | undefined;
    const openOther = (name: string) => {
      this.changed();
      return this.others.open(live, name);
    };
    const runner = new Runner(live.client, () => live.connect({ isForRun: true }), openOther);
    // Stop the run on a restart: the server's code may have changed, and it has lost the state from the earlier calls.
    live.onRestart = () => {
      interrupted ??= connection.count;
      runner.stop(RESTARTED);
    };
    this.runner = runner;
    run(runner)
      .catch((error) =>
        live.client.recorder.record(
          note(msg('run.ended-early', 'The run ended early: {reason}', { reason: errorText(error) })),
        ),
      )
      .finally(() => {
        this.runner = live.onRestart = undefined;
        this.waiting = [];
        for (const caseSet of this.caseSets.values()) caseSet.running = false;
        // Record the connection count at the end of the run, because the run itself may restart a crashed server. Only
        // a later restart makes the results outdated.
        const all = [...this.results.values(), ...[...this.caseSets.values()].flatMap(({ results }) => results)];
        const ending = { connection: interrupted ?? connection.count, wasInterrupted: interrupted !== undefined };
        for (const result of all) if (result.connection === undefined) Object.assign(result, ending);
        this.changed();
      });
    this.changed();
  }
}
