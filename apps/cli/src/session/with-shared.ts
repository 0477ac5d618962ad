import { AsyncResource } from 'node:async_hooks';
import { findTargetProblem } from '@mcp-inspect/client';
import { t, translate } from '@mcp-inspect/i18n/translate';
import { Visit } from '@mcp-inspect/inspector/named';
import type { Failure, Target } from '@mcp-inspect/protocol';
import { CommandError, EXIT } from '../exit.ts';
import { answerQuestion } from '../headless/answers.ts';
import { connectOrFail, type HeadlessOptions } from '../headless/headless.ts';
import { printSideFindings, rulesFor } from '../headless/side-findings.ts';
import { inlineOrFile } from '../options/input.ts';
import { readTimeout } from '../options/target.ts';
import { reportDebugger } from '../output/debugger-reporter.ts';
import { createEventReporter } from '../output/event-reporter.ts';
import { hideStatus, print, printStderr } from '../output/terminal.ts';
import { describeProblem } from './problems.ts';
import { type RemoteCaller, remoteCaller, type Served } from './remote-caller.ts';
import { announceWaiting } from './waiting.ts';

/** The session's server. `words` are those that followed `--`. */
export function sharedTarget([first]: string[]): Target {
  if (first !== undefined)
    throw new CommandError(t('Give {first} or {second}, not both.', { first: '--session', second: first }));
  return remoteCaller().served.shared.live.client.target;
}

/** Says if the reply comes from another run of the server than the last reply did, or from old code. */
function reportFreshness({ served: { name, shared } }: RemoteCaller, failure: Failure | undefined): void {
  if (failure) {
    for (const line of failure.stderr ?? []) printStderr(line);
    return;
  }
  const isProcess = 'command' in shared.live.client.target || shared.live.client.launcher !== undefined;
  if (shared.takeRestart())
    printStderr(
      isProcess
        ? t('The server was restarted since the last command, so what it held in memory is gone.')
        : t('The session has reconnected since the last command, so the server may have lost its state.'),
      'yellow',
    );
  const { stale, looping, limit, isOn } = shared.live.watch.state();
  const path = stale?.path ?? looping[0];
  if (path !== undefined)
    printStderr(
      t('{path} is newer than the running server. To run the new code: mcp-inspect session restart {name}', {
        path,
        name,
      }),
      'yellow',
    );
  if (isOn && limit) printStderr(translate(limit), 'yellow');
}

/** A call that someone else has ended says only "Disconnected." */
function reportInterruption({ name, shared }: Served, visit: Visit): void {
  if (shared.isClosed) printStderr(describeProblem(name, { problem: 'lost' }), 'yellow');
  else if (visit.wasRestartedByOthers)
    printStderr(t('The server was restarted while this command was running.'), 'yellow');
}

/** As `withSession`, in a named session. */
export async function withShared(options: HeadlessOptions, work: (visit: Visit) => Promise<number>): Promise<void> {
  const caller = remoteCaller();
  const { shared } = caller.served;
  const { checks = 'wire', mute: muted } = options;
  const prepared = (options.answer ?? []).map(inlineOrFile);
  const timeoutMs = readTimeout(options);
  const problem = timeoutMs !== undefined && findTargetProblem({ ...shared.live.client.target, timeoutMs });
  if (problem) throw new CommandError(translate(problem));
  if (caller.isCancelled) return;

  const reporter = createEventReporter(options);
  const onWait = AsyncResource.bind(() => announceWaiting(caller));
  const visit: Visit = new Visit(shared, {
    checks: { ...rulesFor(checks), muted },
    timeoutMs,
    askFirst: (question, signal) => (prepared.length > 0 ? answerQuestion(question, prepared, signal) : undefined),
    onWait,
    onRefresh(failure) {
      reportFreshness(caller, failure);
      // Only from now on: a restart may be half over when the command arrives.
      visit.client.conversation.observe(options.reportEvent ?? reporter);
    },
  });
  caller.visit = visit;
  caller.options = options;
  caller.announceWaiting = onWait;
  try {
    caller.exitCode = await work(visit);
    if (caller.exitCode === EXIT.connection) reportInterruption(caller.served, visit);
  } finally {
    await visit.close();
    reporter.end();
    if (checks !== 'all') printSideFindings(visit.findings, options);
  }
}

/** What `session start` and `session restart` do in the session's process. */
export function connectSession(task: 'start' | 'restart'): Promise<void> {
  const { name, link, shared } = remoteCaller().served;
  const quiet = remoteCaller().argv.includes('--quiet');
  if (quiet) hideStatus();
  return withShared({ session: name }, async (visit) => {
    const reporter = createEventReporter({ session: name, quiet });
    visit.client.conversation.observe(reporter);
    reportDebugger(visit.client);
    await connectOrFail(visit, visit.connect({ restarts: true }).finally(reporter.end));
    shared.takeRestart();
    if (task === 'start') print(link);
    else printStderr(t('Restarted the server of the session "{name}".', { name }), 'dim');
    return EXIT.ok;
  });
}
