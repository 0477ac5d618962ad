import { join } from 'node:path';
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport as SseV1 } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { uvRun } from '../../support/field.ts';
import { startProcess } from '../../support/process.ts';
import type { Call, Target } from './faults.ts';

/** Long enough that only a server which never answers runs into it. */
export const TIMEOUT_MS = 10_000;

/** Connects, lists the tools and makes the call. Resolves with why that failed, if it did. */
export type Use = (target: Target, call?: Call) => Promise<string | undefined>;

const INFO = { name: 'field', version: '1' };

function typeScript(version: 1 | 2): Use {
  const [Stdio, Sse, Http] =
    version === 1
      ? [StdioV1, SseV1, HttpV1]
      : [StdioClientTransport, SSEClientTransport, StreamableHTTPClientTransport];
  return async (target, call) => {
    const client =
      version === 1
        ? new ClientV1(INFO)
        : new Client(INFO, { versionNegotiation: { mode: 'auto', probe: { timeoutMs: TIMEOUT_MS / 2 } } });
    const transport = Array.isArray(target)
      ? new Stdio({ command: target[0], args: target.slice(1), stderr: 'ignore' })
      : new (target.endsWith('/sse') ? Sse : Http)(new URL(target));
    async function use() {
      await client.connect(transport);
      await client.listTools();
      if (call) await client.callTool(call);
    }
    const late = new Promise((_, reject) => setTimeout(reject, TIMEOUT_MS, new Error('No answer')).unref());
    try {
      await Promise.race([use(), late]);
    } catch (error) {
      return String(error).slice(0, 300);
    } finally {
      await transport.close();
    }
  };
}

/** One process serves every job, because importing the SDK takes longer than a job does. */
function startPython(sdk: 'mcp1' | 'mcp2') {
  const running = startProcess(uvRun(sdk, join(import.meta.dirname, 'client.py'), String(TIMEOUT_MS / 1000)));
  running.process.stdout.setMaxListeners(0);
  let id = 0;
  const use: Use = async (target, call) => {
    running.process.stdin.write(`${JSON.stringify({ id: ++id, target, call })}\n`);
    const [answer] = await running.waitFor('stdout', new RegExp(`^\\{"id": ${id},.*\\n`, 'm'));
    return JSON.parse(answer).error ?? undefined;
  };
  return { use, stop: running.stop };
}

export function startClients() {
  const [mcp1, mcp2] = [startPython('mcp1'), startPython('mcp2')];
  const uses: Record<string, Use> = {
    'TypeScript 1': typeScript(1),
    'TypeScript 2': typeScript(2),
    'Python 1': mcp1.use,
    'Python 2': mcp2.use,
  };
  return { uses, stop: () => Promise.all([mcp1.stop(), mcp2.stop()]) };
}
