// One small server on each real SDK. All offer the tools divide and status, a resource and a prompt. They take words:
// `http` serves Streamable HTTP, `origin` turns on its check of Origin where that is not the default, `print` makes
// divide print to stdout, and `crash` ends the server at its start. In Python, `breakpoint` makes divide call it.
import { check } from '../support/check.ts';
import { installed, type PythonSdk, uvRun } from '../support/field.ts';
import { inRepo, tempDir } from '../support/paths.ts';
import { startProcess, whenReady } from '../support/process.ts';

export const TRANSPORTS = ['stdio', 'http'] as const;
type Transport = (typeof TRANSPORTS)[number];

export interface Sdk {
  name: string;
  argv(...words: string[]): string[];
  /** The revision that it should be reached with. */
  revision: Record<Transport, string>;
  /** What is true to say of it, although its own code is healthy. */
  complaints?: string[];
}

const MODERN = { stdio: '2026-07-28', http: '2026-07-28' };
const LEGACY = { stdio: '2025-11-25', http: '2025-11-25' };

const python =
  (project: PythonSdk, module: string = project) =>
  (...words: string[]) =>
    uvRun(project, inRepo('e2e/field/python/server.py'), module, ...words);

const program =
  (path: string) =>
  (...words: string[]) => [installed(path), ...words];

const java =
  (folder: string) =>
  (...words: string[]) => {
    const classes = installed('java', folder);
    return ['java', '-XX:TieredStopAtLevel=1', '-cp', `${classes}:${classes}/*`, 'Server', ...words];
  };

export const SDKS = {
  mcp1: { name: 'mcp 1', argv: python('mcp1'), revision: LEGACY },
  mcp2: { name: 'mcp 2', argv: python('mcp2'), revision: MODERN },
  fastmcp3: { name: 'fastmcp 3', argv: python('mcp1', 'fastmcp'), revision: LEGACY },
  fastmcp4: { name: 'fastmcp 4', argv: python('fastmcp'), revision: MODERN },
  // Over HTTP it speaks 2026-07-28 only when it is made stateless.
  goSdk: { name: 'go-sdk', argv: program('go/official'), revision: { ...MODERN, http: LEGACY.http } },
  mcpGo: { name: 'mcp-go', argv: program('go/mcpgo'), revision: MODERN },
  rmcp: { name: 'rmcp', argv: program('rust/debug/field'), revision: MODERN },
  java1: {
    name: 'Java SDK 1',
    argv: java('java1'),
    revision: { ...LEGACY, stdio: '2024-11-05' },
    complaints: ['warning capabilities-refused'],
  },
  java2: { name: 'Java SDK 2', argv: java('java2'), revision: LEGACY },
} satisfies Record<string, Sdk>;

/** What to give mcp-inspect as its target: the command, or the URL of a server that this starts. */
export async function startTarget(sdk: Sdk, transport: Transport, ...words: string[]) {
  if (transport === 'stdio') return { target: sdk.argv(...words), stop: async () => {} };
  // Tomcat writes to its working folder.
  const running = startProcess(sdk.argv('http', ...words), { cwd: tempDir() });
  // Rust writes a line in pieces, so only a whole loopback address may match.
  const [origin] = await whenReady(running, 'stderr', /http:\/\/127\.0\.0\.1:[1-9]\d*(?=\D)/);
  return { target: [`${origin}/mcp`], stop: running.stop };
}

/** The exit code, errors and warnings of `check`, but for a slow start, which depends on how busy the machine is. */
export async function verdict(args: readonly string[]) {
  const { code, findings } = await check(['--mute', 'slow-call', ...args]);
  const serious = findings.filter(({ severity }) => severity !== 'hint');
  return { code, complaints: serious.map(({ severity, rule }) => `${severity} ${rule}`) };
}

export const healthy = ({ complaints = [] }: Sdk) => ({ code: 0, complaints });
