// What Windows does differently, as far as another system can imitate it.
import { expect, test } from 'vitest';
import { startInspector, targets } from '../support/index.ts';

const preloading = (source: string) => ({
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(source)}`,
});

test('Ctrl-C ends in order where a signal sent to oneself is fatal', async () => {
  const env = preloading(`const kill = process.kill;
    process.kill = (pid, signal) => kill(pid, pid === process.pid && signal !== 0 ? 'SIGKILL' : signal);`);
  const inspector = await startInspector(targets.load, { env });
  expect((await inspector.stop('SIGINT')).code).toBe(130);
});
