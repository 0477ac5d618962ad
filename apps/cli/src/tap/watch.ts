import { t, translate } from '@mcp-inspect/i18n/translate';
import { describeRestart, SourceChanges, sourcesOfCommand, sourcesOfPaths } from '@mcp-inspect/inspector';
import { type CommandTarget, isRunMethod } from '@mcp-inspect/protocol';
import type { Exit, TapSession } from '@mcp-inspect/tap';
import { WatchingTap } from '@mcp-inspect/tap/watch';
import { warn } from './tap-recording.ts';

/** Runs a stdio tap that restarts its server at each save. With no `paths`, the command's own sources are watched. */
export async function runWatchingTap(target: CommandTarget, tapSession: TapSession, paths: string[]): Promise<Exit> {
  const tap = new WatchingTap(target, tapSession, process, { translate, warn, onStart: () => changes.markStart() });
  const findSources = () => (paths.length > 0 ? sourcesOfPaths(paths) : sourcesOfCommand(target));
  const changes = new SourceChanges({
    findSources,
    onOpen() {
      const { limit } = changes.state();
      if (limit) tap.warn(limit);
    },
    onChanges() {
      const { stale } = changes.state();
      if (!stale) return;
      changes.isRestarting = true;
      tap.restart(describeRestart(stale));
    },
    onLoop: tap.warn,
  });
  tapSession.recorder.listen(({ type }, messages = []) => {
    const startsCall = messages.some(({ method }) => isRunMethod(method));
    if (type === 'ready' || type === 'close' || startsCall) changes.markActivity();
  });
  tapSession.onAnswer = ({ method }) => isRunMethod(method) && changes.markActivity();

  const { files, folders } = findSources();
  if (files.length + folders.length === 0)
    warn(t('The command names no source file, so nothing is watched. Name the source with --watch=PATH.'));
  changes.setRestartsOnSave(true);
  const exit = await tap.run();
  await changes.close();
  return exit;
}
