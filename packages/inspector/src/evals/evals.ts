import { isDeepStrictEqual } from 'node:util';
import { addCase, composeCase, type EvalCase, parseCallsFile } from '@mcp-inspect/calls';
import { errorText, msg, UserError } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import { type EvalReport, type ModelChoice, withBaseline } from '@mcp-inspect/model';
import { checkCase, digestOf, draftCases, type EvalOptions, EvalRun, type ToolServer } from '@mcp-inspect/model/node';
import { note } from '@mcp-inspect/trace';
import { refreshTools, serversOf } from '../chats/chat-servers.ts';
import type { Inspector } from '../inspector.ts';
import { LiveSession } from '../sessions/live-session.ts';
import { serverKey } from '../state/drafts.ts';
import { demoCases } from './demo-cases.ts';
import type { DraftedCases, EvalCases, ListedCase, ReportSummary } from './eval-contract.ts';
import { toolsOfEval } from './eval-server.ts';
import { StoredReports } from './stored-reports.ts';

export type EvalRequest = Pick<EvalOptions, 'runs' | 'concurrency' | 'allow' | 'descriptions'> & {
  session: string;
  models: ModelChoice[];
  names?: string[];
};

const MAX_NAME_LENGTH = 60;

/** A name made from the text, with a number if it is taken. */
export function freeCaseName(text: string, taken: { name: string }[]): string {
  const base = clip(text.replace(/\s+/g, ' ').trim(), MAX_NAME_LENGTH);
  let name = base;
  for (let number = 2; taken.some((each) => each.name === name); number++) name = `${base} (${number})`;
  return name;
}

/** The page's evals. They run in this process, so they go on after a page reload. */
export class Evals {
  version = 0;
  /** By session id. */
  private readonly running = new Map<string, EvalRun>();
  private readonly drafting = new Map<string, AbortController>();
  /** By server. */
  private readonly stored = new Map<string, StoredReports>();

  constructor(private readonly inspector: Inspector) {}

  cases(session: string): EvalCases {
    const { calls, sessions } = this.inspector;
    const listing = { path: calls.path, isDrafting: this.drafting.has(session) };
    const hosted = sessions.get(session);
    const isListed = hosted instanceof LiveSession && hosted.client.isReady;
    const tools = isListed ? toolsOfEval(hosted) : [];
    // With no tools, the list may still be on its way.
    const withWarnings = (each: EvalCase): ListedCase => ({
      ...each,
      digest: digestOf(each),
      isBuiltIn: each.line === 0,
      warnings: tools.length > 0 ? checkCase(each, tools) : [],
    });
    try {
      return { ...listing, cases: this.readCases(session).map(withWarnings) };
    } catch (error) {
      return { ...listing, cases: [], problem: errorText(error) };
    }
  }

  /** Throws if the file cannot be used. */
  private readCases(session: string): EvalCase[] {
    const { calls, sessions, options } = this.inspector;
    const saved = calls.readFile().evals;
    const hosted = sessions.get(session);
    const commandOf = (target: object) => ['command', 'args'].map((key) => Reflect.get(target, key));
    const isDemo =
      hosted instanceof LiveSession && isDeepStrictEqual(commandOf(hosted.client.target), commandOf(options.demo));
    const builtIn = isDemo ? demoCases().filter(({ name }) => !saved.some((each) => each.name === name)) : [];
    return [...builtIn, ...saved];
  }

  chosenCases({ session, names }: EvalRequest): EvalCase[] {
    const cases = this.readCases(session);
    const missing = names?.find((name) => !cases.some((each) => each.name === name));
    if (missing !== undefined)
      throw new UserError(msg('eval.no-such-case', 'There is no case named “{name}” any more.', { name: missing }));
    return cases.filter(({ name }) => names?.includes(name) ?? true);
  }

  async start(request: EvalRequest): Promise<string> {
    const { session } = request;
    const live = this.inspector.sessions.live(session);
    live.client.assertReady();
    const [server] = serversOf(this.inspector.sessions, live, [session]) as [ToolServer];
    await refreshTools([server], new AbortController().signal);
    if (this.running.has(session))
      throw new UserError(msg('eval.busy', 'An eval is running already. Wait for it to finish, or stop it.'));
    const run = new EvalRun({
      ...request,
      cases: this.chosenCases(request),
      models: request.models.map((choice) => this.inspector.models.open(choice)),
      server,
      trace: live.state().tracePath,
      onProgress: () => this.changed(),
    });
    if (run.plan.runs === 0)
      throw new UserError(
        run.plan.warnings.find(({ isFatal }) => isFatal)?.text ??
          msg('eval.nothing-to-run', 'There is nothing to run. Choose a model and at least one case.'),
      );
    const reports = this.reportsOf(session);
    this.running.set(session, run);
    const ended = run.run().then((report) => {
      const problem = reports.save(report);
      if (problem) live.client.recorder.record(note(problem));
      this.running.delete(session);
      this.changed();
    });
    live.endBeforeClose(() => run.stop(), ended);
    this.changed();
    return run.id;
  }

  stop(session: string): void {
    this.running.get(session)?.stop();
    this.drafting.get(session)?.abort();
  }

  async draft(session: string, choice: ModelChoice, count: number): Promise<DraftedCases> {
    const { sessions, models, calls } = this.inspector;
    const live = sessions.live(session);
    if (this.drafting.has(session))
      throw new UserError(msg('eval.busy-drafting', 'The model is drafting cases already. Wait, or stop it.'));
    // Spend no request if the drafts could not be saved.
    const known = this.readCases(session);
    const stopper = new AbortController();
    this.drafting.set(session, stopper);
    this.changed();
    try {
      const options = { recorder: live.client.recorder, signal: stopper.signal };
      const drafted = draftCases(models.open(choice), toolsOfEval(live), count, options);
      live.endBeforeClose(() => stopper.abort(), drafted);
      const { cases, rejected } = await drafted;
      const added: string[] = [];
      const add = (text: string, each: (typeof cases)[number]) => {
        const taken = [...known, ...parseCallsFile(text).evals];
        if (taken.some(({ prompt }) => prompt === each.prompt)) {
          rejected.push(msg('eval.draft-repeats', '“{name}”: Another case has the same prompt.', { name: each.name }));
          return text;
        }
        const name = freeCaseName(each.name, taken);
        added.push(name);
        return addCase(text, composeCase({ ...each, name }));
      };
      if (cases.length > 0) calls.change((text) => cases.reduce(add, text));
      return { added, rejected };
    } finally {
      this.drafting.delete(session);
      this.changed();
    }
  }

  summaries(session: string): ReportSummary[] {
    const { tracePath } = this.inspector.sessions.get(session).state();
    return this.reports(session).map(({ id, startedAt, state, progress, trace, columns }) => ({
      id,
      startedAt,
      state,
      progress,
      trace,
      columns: columns.map(({ confusions, ...column }) => column),
      isOfThisSession: trace === tracePath,
    }));
  }

  report(session: string, id: string, baselineId?: string): EvalReport | null {
    const reports = this.reports(session);
    const [report, baseline] = [id, baselineId].map((wanted) => reports.find((each) => each.id === wanted));
    if (!report) return null;
    return baseline ? withBaseline(report, baseline.cases) : report;
  }

  remove(session: string, id: string): void {
    this.reportsOf(session).remove(id);
    this.changed();
  }

  private reports(session: string): EvalReport[] {
    const running = this.running.get(session)?.report();
    return [...(running ? [running] : []), ...this.reportsOf(session).list()];
  }

  private reportsOf(session: string): StoredReports {
    const { target } = this.inspector.sessions.get(session).header;
    const key = target ? serverKey(target) : 'unknown';
    const reports =
      this.stored.get(key) ?? new StoredReports(this.inspector.options.environment.stateFolder.path('evals', key));
    this.stored.set(key, reports);
    return reports;
  }

  private changed(): void {
    this.version++;
    this.inspector.sessions.changed();
  }
}
