import { existsSync } from 'node:fs';
import { inRepo } from './paths.ts';

const node = process.execPath;
const builtDemo = inRepo('dist/demo.js');

export const demoFromSource = [node, '--import', import.meta.resolve('tsx'), inRepo('examples/demo/main.ts')];
// The bundle starts faster, but a package's own tests should run without a build.
const demo = existsSync(builtDemo) ? [node, builtDemo] : demoFromSource;

/** The argv of each stdio server. Add flags by spreading: `[...targets.faulty, '--exit-on-probe']`. */
export const targets = {
  demo,
  modernDemo: [...demo, '--modern-only'],
  everything: [node, inRepo('node_modules/@modelcontextprotocol/server-everything/dist/index.js')],
  load: [node, inRepo('e2e/servers/load-server.mjs')],
  extreme: [node, inRepo('e2e/servers/extreme-server.mjs')],
  faulty: [node, inRepo('e2e/servers/faulty-server.mjs')],
  events: [node, inRepo('e2e/servers/events-server.mjs')],
  faultyEvents: [node, inRepo('e2e/servers/faulty-events-server.mjs')],
  careless: [node, inRepo('e2e/servers/careless-server.mjs')],
};
