export type { ConfiguredServer } from './config.ts';
export { ANY_HOST, HOST_IDS, HOSTS, type HostId } from './hosts.ts';
export { type ConfigProblem, syntaxError, syntaxHint } from './problem.ts';
export { ConfigSyntaxError } from './syntax.ts';
export { type WrittenEntry, wrapInShell, writeEntry } from './write-entry.ts';
