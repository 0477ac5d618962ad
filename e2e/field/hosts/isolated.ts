import { dirname } from 'node:path';
import { newerNode } from '../../../scripts/newer-node.mjs';
import { startProcess, whenReady } from '../../support/process.ts';

const NAMESPACES = ['--user', '--net', '--pid', '--mount'];

/**
 * Starts the stand-in model in a network namespace that has only loopback. `inside` gives the argv that runs a command
 * there too, with a throwaway home and none of our variables. Every process in there ends with the model.
 */
export async function startIsolated(home: string) {
  const model = [process.execPath, `${import.meta.dirname}/model.mjs`];
  const unshare = ['unshare', ...NAMESPACES, '--map-root-user', '--mount-proc', '--kill-child'];
  const running = startProcess([...unshare, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...model]);
  const [modelUrl] = await whenReady(running, 'stderr', /http:\S+(?=\n)/);
  const own = `/proc/${running.process.pid}`;
  const enter = [
    'nsenter',
    `--target=${running.process.pid}`,
    '--user',
    '--net',
    '--mount',
    `--pid=${own}/ns/pid_for_children`,
  ];

  function inside(argv: readonly string[], { cwd = home, env = {} } = {}) {
    const variables = Object.entries({ HOME: home, PATH: `${dirname(newerNode())}:/usr/bin:/bin`, ...env });
    const clean = ['env', '--ignore-environment', `--chdir=${cwd}`, ...variables.map((pair) => pair.join('='))];
    return [...enter, '--preserve-credentials', ...clean, ...argv];
  }

  // unshare ignores SIGTERM while it waits for its child.
  return { modelUrl, inside, sentToModel: () => running.output.stdout, stop: () => running.stop('SIGKILL') };
}
