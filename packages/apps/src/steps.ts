// The six steps from a tool's link to a view that has its size, and the cause of the one that failed.
import { formatBytes, msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { asObject, clip, type PlainObject, parsePlain } from '@mcp-inspect/json';
import { failureText } from '@mcp-inspect/protocol';
import { describeMessage, exchange, type TraceView } from '@mcp-inspect/trace';
import { CONNECT_FIX } from './html-problems.ts';
import { APP_LIMITS } from './limits.ts';
import { lengthForHost, longResultProblem } from './long-result.ts';
import { error } from './problem.ts';
import { type AppProblem, type AppReport, type AppStep, STEP_IDS, type StepId } from './report.ts';
import { cspProblems, domainProblem, readViewResource, unreadable } from './resource.ts';
import { chatGptOnlyProblem, linkedUri, linkProblem, NO_LINK, toolMetaProblems } from './tool-problems.ts';
import { ViewHistory } from './view-history.ts';

/** What is known of a step whose predecessors are done. `overdue` is its cause if the wait for it has run out. */
type Outcome =
  | { state: 'done' | 'skipped'; seq?: number; detail?: Translatable }
  | { state: 'failed'; seq?: number; problem: AppProblem }
  | { state: 'waiting'; seq?: number; detail?: Translatable; overdue?: AppProblem; since?: number };

interface Subject {
  history: ViewHistory;
  tool: PlainObject;
  read: Outcome;
  usesOpenAi: boolean;
  /** Characters in the call's reply, once it has come. */
  resultLength?: number;
}

const seconds = APP_LIMITS.waitMs / 1000;

function readOutcome(trace: TraceView, uri: string, seq: number): Pick<Subject, 'read' | 'usesOpenAi'> {
  const { reply, failure } = exchange(trace, { row: trace.conversation.rows.rowOf(seq) }) ?? {};
  const message = reply && trace.entries.load(reply).message;
  const reason = message
    ? describeMessage(message)
    : failure
      ? failureText(failure)
      : msg('app.no-reply', 'No reply was recorded.');
  if (message?.result === undefined)
    return { read: { state: 'failed', seq, problem: unreadable(uri, clip(reason.english)) }, usesOpenAi: false };
  const { html, problem } = readViewResource(uri, message.result);
  if (problem) return { read: { state: 'failed', seq, problem }, usesOpenAi: false };
  const detail = verbatim(formatBytes(new TextEncoder().encode(html).length));
  return {
    read: { state: 'done', seq, detail },
    usesOpenAi: html.includes('window.openai') && !html.includes('ui/initialize'),
  };
}

function linked({ tool, history: { open } }: Subject): Outcome {
  const uri = linkedUri(tool);
  if (uri) return { state: 'done', seq: open.call, detail: verbatim(clip(uri)) };
  return { state: 'failed', seq: open.call, problem: chatGptOnlyProblem(tool) ?? linkProblem(tool) ?? NO_LINK };
}

function loaded({ history: { reached, ui, profile, open, isOpaque } }: Subject): Outcome {
  const domain = domainProblem(ui, profile);
  if (domain?.severity === 'error')
    return { state: 'failed', seq: open.read, problem: { ...domain, tryProfile: 'spec' } };
  const seq = reached.loaded ?? reached.asked;
  if (seq) return { state: 'done', seq, detail: isOpaque ? msg('app.opaque', 'opaque origin') : undefined };
  const overdue = error(
    msg('app.not-loaded', 'The view had not finished loading after {seconds} seconds.', { seconds }),
    msg('app.fix-not-loaded', 'Look for a script that never ends, or a file that it loads from a slow address.'),
  );
  return { state: 'waiting', overdue };
}

function notConnected({ history: { reached }, usesOpenAi }: Subject): AppProblem {
  if (reached.answered) {
    return error(
      msg(
        'app.not-initialized',
        'The view sent ui/initialize, but never ui/notifications/initialized. Until then, a host sends it nothing.',
      ),
      msg('app.fix-not-initialized', 'Send this when the reply to ui/initialize has come.'),
      { snippet: "parent.postMessage({ jsonrpc: '2.0', method: 'ui/notifications/initialized' }, '*');" },
    );
  }
  const cause = usesOpenAi
    ? msg('app.uses-openai', 'The view uses window.openai, which only ChatGPT has, and never sent ui/initialize.')
    : msg(
        'app.not-connected',
        'The view loaded, but sent no ui/initialize in {seconds} seconds. Hosts keep such a view blank.',
        { seconds },
      );
  const snippet =
    "const app = new App({ name: 'My view', version: '1.0.0' });\napp.ontoolresult = render;\nawait app.connect();";
  return error(cause, CONNECT_FIX, { snippet });
}

function initialized(subject: Subject): Outcome {
  const { reached } = subject.history;
  if (reached.initialized) return { state: 'done', seq: reached.initialized };
  return { state: 'waiting', seq: reached.asked, since: reached.loaded, overdue: notConnected(subject) };
}

const longResult = ({ resultLength = 0, history }: Subject) => longResultProblem(resultLength, history.profile);

function delivered(subject: Subject): Outcome {
  const { reached, open, droppedResult } = subject.history;
  const tooLong = longResult(subject);
  if (tooLong?.severity === 'error')
    return { state: 'failed', seq: open.call, problem: { ...tooLong, tryProfile: 'spec' } };
  if (droppedResult) return { state: 'failed', ...droppedResult };
  if (reached.delivered) return { state: 'done', seq: reached.delivered };
  if (reached.cancelled)
    return { state: 'skipped', seq: reached.cancelled, detail: msg('app.no-result', 'the call gave no result') };
  return { state: 'waiting', seq: open.call };
}

function sized({ history: { size, reached, ui } }: Subject): Outcome {
  if (size && size.height > 0) {
    const [width, height] = [size.width, size.height].map((each) => each && Math.round(each));
    return { state: 'done', seq: size.seq, detail: verbatim(width ? `${width} × ${height}` : `${height} px`) };
  }
  if (ui.preferredDisplayMode === 'fullscreen')
    return { state: 'skipped', detail: msg('app.fills-screen', 'the host sets the size') };
  const overdue = size
    ? error(
        msg('app.zero-height', 'The view reported a height of 0, so a host shows nothing of it.'),
        msg(
          'app.fix-zero-height',
          'Content that is positioned absolutely, or has height: 100%, gives the page no height. Give it a min-height in pixels.',
        ),
        { snippet: 'body { min-height: 300px; }' },
      )
    : error(
        msg('app.no-size', 'The view never reported its height, so a host may cut it off or show nothing of it.'),
        msg('app.fix-no-size', 'Leave autoResize on in App, or send this whenever the content changes.'),
        {
          snippet:
            "parent.postMessage({ jsonrpc: '2.0', method: 'ui/notifications/size-changed', params: { height: document.documentElement.offsetHeight } }, '*');",
        },
      );
  return {
    state: 'waiting',
    seq: size?.seq,
    since: Math.max(reached.delivered ?? reached.cancelled ?? 0, size?.seq ?? 0),
    overdue,
  };
}

const STEPS: Record<StepId, (subject: Subject) => Outcome> = {
  linked,
  read: ({ read }) => read,
  loaded,
  initialized,
  delivered,
  sized,
};

function report(subject: Subject, rowOf: (seq?: number) => number | undefined): Pick<AppReport, 'steps' | 'problems'> {
  const { history, tool } = subject;
  // A blocked file explains an error better than the error explains itself, so those come first.
  const isThrown = ({ problem }: { problem: AppProblem }) => Number(problem.cause.code === 'app.uncaught');
  const seen = [...history.problems.values(), ...history.loadProblems()].sort((a, b) => isThrown(a) - isThrown(b));
  const withRow = ({ problem, seq }: { problem: AppProblem; seq?: number }) => ({ ...problem, row: rowOf(seq) });
  let cause: AppProblem | undefined;
  let isStopped = false;
  const steps = STEP_IDS.map((id): AppStep => {
    const outcome: Outcome = isStopped ? { state: 'skipped' } : STEPS[id](subject);
    const row = rowOf(outcome.seq);
    isStopped ||= outcome.state === 'failed' || outcome.state === 'waiting';
    if (outcome.state === 'failed') cause = withRow(outcome);
    else if (outcome.state !== 'waiting') return { id, state: outcome.state, detail: outcome.detail, row };
    else if (outcome.overdue && history.waited > (outcome.since ?? 0)) {
      const fatal = subject.usesOpenAi ? undefined : seen.find(({ isFatal }) => isFatal);
      cause = withRow(fatal ?? { problem: outcome.overdue, seq: outcome.seq ?? history.waited });
    } else return { id, state: history.reached.closed ? 'skipped' : 'waiting', row };
    return { id, state: 'failed', row };
  });
  const declared = [
    ...toolMetaProblems(tool),
    ...cspProblems(history.ui),
    domainProblem(history.ui, history.profile),
    longResult(subject),
  ];
  const others = [...seen.map(withRow), ...declared].filter(
    (each) => each !== undefined && each.cause.english !== cause?.cause.english,
  ) as AppProblem[];
  const bySeverity = (severity: string) => others.filter((each) => each.severity === severity);
  const first = cause ? [{ ...cause, severity: 'error' } as const] : [];
  return {
    steps,
    problems: [...first, ...bySeverity('error'), ...bySeverity('warning')].slice(0, APP_LIMITS.problems),
  };
}

/** The page asks after every event, so each reading goes on from where the last one stopped. */
const subjects = new WeakMap<TraceView, Map<number, Subject>>();

function subjectOf(trace: TraceView, view: number): Subject | undefined {
  const { apps, rows } = trace.conversation;
  const known = subjects.get(trace) ?? new Map<number, Subject>();
  subjects.set(trace, known);
  const shown = apps.get(view);
  let subject = known.get(view);
  const open = subject?.history.open ?? (shown && trace.store.get(view));
  if (!shown || open?.type !== 'app-open') return undefined;
  if (!subject) {
    const tool = { _meta: asObject(parsePlain(open.meta ?? '')) };
    subject = {
      history: new ViewHistory(open),
      tool,
      ...readOutcome(trace, linkedUri(tool) ?? '', open.read ?? 0),
    };
    known.set(view, subject);
  }
  for (const seq of shown.events.slice(subject.history.count)) subject.history.add(trace.store.get(seq));
  const ending = subject.resultLength === undefined && rows.ending(shown.callRow);
  if (ending) subject.resultLength = lengthForHost(trace.entries.load(ending).text);
  return subject;
}

/** The report of one showing, by default the latest of the call in `row`. Null if it was never shown. */
function appReport(trace: TraceView, query: { row: number; view?: number }): AppReport | null {
  const { apps, rows } = trace.conversation;
  const view = query.view ?? [...apps].findLast(([, { callRow }]) => callRow === query.row)?.[0];
  const subject = view === undefined ? undefined : subjectOf(trace, view);
  if (!subject) return null;
  const { open, reached } = subject.history;
  return {
    view: open.seq,
    tool: open.tool,
    uri: linkedUri(subject.tool),
    profile: open.profile,
    policy: open.policy,
    isClosed: reached.closed !== undefined,
    filter: `view:${open.seq}`,
    ...report(subject, (seq) => (seq && rows.rowOf(seq)) || undefined),
  };
}

export const appQueries = { appReport };
