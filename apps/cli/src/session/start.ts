import { fork } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { t } from '@mcp-inspect/i18n/translate';
import { removeRecord } from '@mcp-inspect/inspector/named';
import { givenSecrets } from '@mcp-inspect/protocol';
import { environment } from '../environment.ts';
import { CommandError, cleanUpOnSignal, EXIT } from '../exit.ts';
import { chosenLanguage, givenLanguage } from '../language/choose.ts';
import { type ClientOptions, readSettings } from '../options/client.ts';
import { type ModelFlags, readModelCa, readModelChoice } from '../options/model.ts';
import type { PageOptions } from '../options/page.ts';
import { requireTarget, type TargetOptions } from '../options/target.ts';
import type { WatchOptions } from '../options/watch.ts';
import { print, printStderr } from '../output/terminal.ts';
import type { Launch, Launched } from './background.ts';
import { forward } from './forward.ts';
import { explainProblem } from './problems.ts';
import { readStatus } from './status.ts';

export type StartOptions = PageOptions &
  WatchOptions &
  TargetOptions &
  ClientOptions &
  ModelFlags & { trace?: string; quiet?: boolean; idle: number };

async function assertFree(name: string): Promise<void> {
  const found = await readStatus(name);
  if (!('problem' in found))
    throw new CommandError(
      t('The session "{name}" is already running: {target}\nUse it, or first run: mcp-inspect session stop {name}', {
        name,
        target: found.target,
      }),
    );
  if (found.problem === 'ended') removeRecord(environment.stateFolder, name, found.record);
  else if (found.problem !== 'missing') throw explainProblem(name, found);
}

async function readLaunch(name: string, words: string[], options: StartOptions): Promise<Launch> {
  const { port, host, allowOrigin, mute, config, watch, trace, idle: idleMs } = options;
  const models = { choice: readModelChoice(options), ca: readModelCa(options) };
  const [target, settings] = [await requireTarget(words, options), readSettings(options)];
  const page = { port, host, allowOrigin, mute, config, models };
  return { name, target, settings, secrets: givenSecrets(), page, watch, tracePath: trace && resolve(trace), idleMs };
}

function describeSession({ name, idleMs }: Launch): string {
  const use = t('The session "{name}" is running. Add --session {name} to a command, or open the link.', { name });
  const end = idleMs
    ? t('It ends at "mcp-inspect session stop {name}", or after {duration} without use.', {
        name,
        duration: idleMs % 60_000 === 0 ? `${idleMs / 60_000} min` : `${idleMs / 1000} s`,
      })
    : t('It ends at "mcp-inspect session stop {name}".', { name });
  return `${use}\n${end}`;
}

/** Starts a process for the session, and returns once it is connected or waits for a sign-in. */
export async function startSession(name: string, words: string[], options: StartOptions): Promise<void> {
  const launch = await readLaunch(name, words, options);
  await assertFree(name);
  const language = givenLanguage ? ['--lang', chosenLanguage] : [];
  const child = fork(environment.program.script, ['session', 'serve', ...language], {
    detached: true,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const exited = once(child, 'exit');
  const abandon = async () => {
    if (child.connected) child.disconnect();
    await exited;
  };
  cleanUpOnSignal(abandon);
  let isKept = false;
  try {
    child.send(launch, () => {});
    const died = exited.then((): [Launched] => [{ problem: t("The session's process ended before it was ready.") }]);
    const [launched] = (await Promise.race([once(child, 'message'), died])) as [Launched];
    if (launched.problem !== undefined) throw new CommandError(launched.problem);
    await forward(name, ['session', 'start', ...(options.quiet ? ['--quiet'] : [])], 'start');
    isKept = process.exitCode === EXIT.ok || process.exitCode === EXIT.waiting;
    if (!isKept) return;
    await new Promise((sent) => child.send('keep', sent));
    child.disconnect();
    child.unref();
    if (process.exitCode === EXIT.waiting) print(launched.link);
    else printStderr(describeSession(launch), 'dim');
  } finally {
    if (!isKept) await abandon();
  }
}
