import { inRepo } from './paths.ts';

/** The argv of servers/everyday-server.mjs. */
export const everyday = (revision = '2025-11-25') => [
  process.execPath,
  inRepo('e2e/servers/everyday-server.mjs'),
  revision,
];
