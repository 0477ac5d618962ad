// The process that `session start` leaves running.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { errorText } from '@mcp-inspect/i18n';
import { translate } from '@mcp-inspect/i18n/translate';
import type { Inspector } from '@mcp-inspect/inspector';
import { type ClientSettings, rememberSecret, type Target } from '@mcp-inspect/protocol';
import { asCommandError, CommandError } from '../exit.ts';
import { type PageSettings, type RunningPage, startPage } from '../serve-page.ts';

const MAX_IDLE_CHECK_MS = 5000;

/** Sent over the IPC channel, because other users can read a process's arguments. */
export interface Launch {
  name: string;
  target: Target;
  settings: ClientSettings;
  /** What a config's variables held. Once they are in the target, nothing shows that they are secret. */
  secrets: [string, string][];
  page: PageSettings;
  watch?: string[];
  tracePath?: string;
  /** 0 means never. */
  idleMs: number;
}

export type Launched = { link: string; problem?: undefined } | { problem: string };

/** A call that the page began goes on after the page has closed. */
const hasRunningCall = ({ sessions }: Inspector) =>
  sessions.all().some((session) => session.state().live && sessions.live(session.id).hasRunningCall);

function endWhenIdle({ inspector, proxy, host }: RunningPage, idleMs: number, stop: () => void): void {
  const check = () => {
    if (proxy.hasOpenPage() || host.isInUse || hasRunningCall(inspector)) host.lastUsedAt = performance.now();
    // With no session left, nothing could find this process to stop it.
    else if (inspector.sessions.all().length === 0) stop();
    else if (idleMs > 0 && performance.now() - host.lastUsedAt >= idleMs) stop();
  };
  setInterval(check, Math.min(idleMs / 4 || MAX_IDLE_CHECK_MS, MAX_IDLE_CHECK_MS));
}

async function launch({ name, target, settings, page: options, watch, tracePath, idleMs }: Launch): Promise<string> {
  let isKept = false;
  let trace: string | undefined;
  // A start that fails leaves no trace, unless one was asked for.
  process.on('exit', () => {
    if (!isKept && !tracePath && trace) rmSync(trace, { force: true });
  });
  const page = await startPage(options, settings, ({ sessions }) => {
    try {
      const session = sessions.create(target, tracePath, name);
      if (watch) session.watch.setEnabled(true, watch);
      const { problem } = session.state();
      if (problem && tracePath) throw new CommandError(translate(problem));
    } finally {
      // The session exists even if another start has just taken its name.
      trace = sessions.all()[0]?.state().tracePath;
    }
  });
  let stopping: Promise<void> | undefined;
  const stop = () => {
    stopping ??= page.stop().then(() => process.exit());
    return stopping;
  };
  page.host.background = { name, idleMs, stop };
  // Unless the starter asks to keep the session, its start has failed or was interrupted.
  process.once('message', () => {
    isKept = true;
    endWhenIdle(page, idleMs, stop);
  });
  process.once('disconnect', () => isKept || stop());
  if (!process.connected) await stop();
  return page.proxy.link;
}

export async function serveInBackground(): Promise<void> {
  const [request] = (await once(process, 'message')) as [Launch];
  for (const [name, value] of request.secrets) rememberSecret(name, value);
  const launched: Launched = await launch(request).then(
    (link) => ({ link }),
    (error) => ({ problem: asCommandError(error)?.message ?? translate(errorText(error)) }),
  );
  process.send?.(launched, () => launched.problem && process.exit());
}
