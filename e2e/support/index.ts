export { type Inspector, runCli, startCli, startInspector } from './cli.ts';
export { type HttpServer, startEverything, startHttpDemo } from './http-servers.ts';
export { cliPath, inRepo, repoRoot, tempDir } from './paths.ts';
export { runProcess, startProcess } from './process.ts';
export { targets } from './targets.ts';
