import type { CallResult } from '@mcp-inspect/calls';
import { annotate } from '../output/annotations.ts';
import { formatCallResult } from '../output/test-results.ts';
import type { Gate } from './gates.ts';

/** A skipped call fails the run too, but its cause is usually an earlier call. */
export function annotateCall(result: CallResult, file: string, line: number | undefined): void {
  if (result.status === 'passed') return;
  const level = result.status === 'failed' ? 'error' : 'warning';
  const message = formatCallResult(result, `${file}:${line}`);
  annotate({ level, title: `mcp-inspect test: ${result.name}`, message, file, line });
}

export function annotateGate({ name, passed, text }: Gate, file: string): void {
  if (!passed) annotate({ level: 'error', title: `mcp-inspect test: ${name}`, message: text, file });
}
