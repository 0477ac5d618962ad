import { appQueries } from '@mcp-inspect/apps';
import { findingQueries, readSnapshot } from '@mcp-inspect/checks/browser';
import { diagnosisQueries } from '@mcp-inspect/diagnosis';
import { t } from '@mcp-inspect/i18n/translate';
import type { SessionState, ViewerExtras } from '@mcp-inspect/inspector/contract';
import { chatQueries, modelQueries } from '@mcp-inspect/model';
import {
  Conversation,
  MemoryStore,
  overview,
  parseEvent,
  parseHeader,
  TraceView,
  traceQueries,
} from '@mcp-inspect/trace';
import { setBackend, useBackend } from './backend.ts';

const SLICE_MS = 30;

const nextTask = () =>
  new Promise((resolve) => {
    // Browsers slow down timers in a background tab, but not messages.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

type Queries = Record<string, (source: never, params: never) => unknown>;

const bindQueries = (source: unknown, queries: Queries) =>
  Object.entries(queries).map(([name, query]) => [name, (params: never) => query(source as never, params)] as const);

/** Answers the page's API calls from a trace in memory, in place of the proxy. */
export async function showExportedTrace(text: string, { version, problem, findings }: ViewerExtras): Promise<void> {
  const [first = '', ...lines] = text.trim().split('\n');
  const { target, startedAt, masked } = parseHeader(first);
  const store = new MemoryStore();
  const view = new TraceView(new Conversation(), store);
  const answers = new Map<string, (params: never) => unknown>([
    ...bindQueries(view, traceQueries),
    ...bindQueries(view, chatQueries),
    ...bindQueries(view, modelQueries),
    ...bindQueries(view, diagnosisQueries),
    ...bindQueries(view, appQueries),
    ...bindQueries(findings && readSnapshot(findings), findingQueries),
    ['drafts', () => ({})],
    ['saveDraft', () => {}],
  ]);
  setBackend(async (method, params) => {
    await nextTask();
    const answer = answers.get(method);
    if (!answer) throw new Error(t('This page is an exported file. To do that, open the trace in mcp-inspect.'));
    return answer(params as never);
  });

  function show(loaded: number) {
    const recording = { startedAt, masked, loaded, following: false };
    const session: SessionState = {
      id: 'trace',
      target,
      problem,
      overview: overview(view),
      findings: findings?.summary,
      recording,
    };
    useBackend.setState({
      socketStatus: 'open',
      isExported: true,
      app: { version, cwd: '', platform: '', sessions: [session] },
    });
  }

  let deadline = performance.now() + SLICE_MS;
  for (const [index, line] of lines.entries()) {
    const event = parseEvent(line);
    if (!event) continue;
    store.append(event);
    view.conversation.add(event);
    if (performance.now() < deadline) continue;
    show(index / lines.length);
    await nextTask();
    deadline = performance.now() + SLICE_MS;
  }
  show(1);
}
