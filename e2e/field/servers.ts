// One small server on each real SDK. All offer the tools divide and status, a resource and a prompt. They take words:
// `http` serves Streamable HTTP, `print` makes divide print to stdout, and `crash` ends it at start, on a missing value.
import { check } from '../support/check.ts';
import { installed, type PythonSdk, uvRun } from '../support/field.ts';
import { inRepo, tempDir } from '../support/paths.ts';
import { startProcess, whenReady } from '../support/process.ts';

export interface Sdk {
  name: string;
  argv(...words: string[]): string[];
  /** The revision that it should be reached with. */
  revision: { stdio: string; http: string };
}

export type Language = keyof typeof SDKS;

const MODERN = { stdio: '2026-07-28', http: '2026-07-28' };
const LEGACY = { stdio: '2025-11-25', http: '2025-11-25' };

const python = (name: string, project: PythonSdk, revision: Sdk['revision'], module: string = project): Sdk => ({
  name,
  argv: (...words) => uvRun(project, inRepo('e2e/field/python/server.py'), module, ...words),
  revision,
});

const program = (name: string, path: string, revision: Sdk['revision']): Sdk => ({
  name,
  argv: (...words) => [installed(path), ...words],
  revision,
});

const java = (name: string, folder: string, revision: Sdk['revision']): Sdk => ({
  name,
  argv(...words) {
    const classes = installed('java', folder);
    // The quick compiler alone halves the start.
    return ['java', '-XX:TieredStopAtLevel=1', '-cp', `${classes}:${classes}/*`, 'Server', ...words];
  },
  revision,
});

export const SDKS = {
  python: [
    python('mcp 1', 'mcp1', LEGACY),
    python('mcp 2', 'mcp2', MODERN),
    python('fastmcp 3', 'mcp1', LEGACY, 'fastmcp'),
    python('fastmcp 4', 'fastmcp', MODERN),
  ],
  // Over HTTP, go-sdk speaks 2026-07-28 only when it is made stateless.
  go: [program('go-sdk', 'go/official', { ...MODERN, http: LEGACY.http }), program('mcp-go', 'go/mcpgo', MODERN)],
  rust: [program('rmcp', 'rust/debug/field', MODERN)],
  java: [java('Java SDK 1', 'java1', LEGACY), java('Java SDK 2', 'java2', LEGACY)],
};

export const TRANSPORTS = ['stdio', 'http'] as const;

/** What to give mcp-inspect as its target: the command, or the URL of a server that this starts. */
export async function startTarget(sdk: Sdk, transport: (typeof TRANSPORTS)[number]) {
  if (transport === 'stdio') return { target: sdk.argv(), stop: async () => {} };
  // Tomcat writes to its working folder.
  const running = startProcess(sdk.argv('http'), { cwd: tempDir() });
  // Rust writes a line in pieces, so only a whole loopback address may match.
  const [origin] = await whenReady(running, 'stderr', /http:\/\/127\.0\.0\.1:[1-9]\d*(?=\D)/);
  return { target: [`${origin}/mcp`], stop: running.stop };
}

/** The errors and warnings of `check`, but for a slow start, which depends on how busy the machine is. */
export async function complaints(args: readonly string[]) {
  const { findings } = await check(['--mute', 'slow-call', ...args]);
  return findings.filter(({ severity }) => severity !== 'hint').map(({ severity, rule }) => `${severity} ${rule}`);
}
