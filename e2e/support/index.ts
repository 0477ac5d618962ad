export { runCli, startCli, startInspector } from './cli.ts';
export { startEverything, startHttpDemo } from './http-servers.ts';
export { cliPath, inRepo, repoRoot, tempDir } from './paths.ts';
export { runProcess, startProcess } from './process.ts';
export { targets } from './targets.ts';
