export { needsFolder, withAbsolutePaths } from './absolute-paths.ts';
export { readEnvFile } from './env-file.ts';
export { describeConfigError, type LoadedConfig, loadConfig, loadText, pickServer } from './load.ts';
export { type ConfigLocation, findConfigFiles, locateConfig } from './locations.ts';
export { fileProblems, serverProblems } from './problems.ts';
export { type Need, previewEntry, resolveServer, type Values } from './resolve.ts';
export { ConfigError } from './text-file.ts';
