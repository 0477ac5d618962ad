// A tap and an inspector talk in JSON lines over loopback. The first line is the tap's token.
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { asObject, parsePlain } from '@mcp-inspect/json/plain';
import type { Target } from '@mcp-inspect/protocol/target';
import type { BreakpointState, Decision } from '../breakpoints/decision.ts';

export interface TapStatus {
  breakpoints: BreakpointState;
  /** Why the trace lacks events. */
  problem?: string;
}

export interface TapCommands {
  /** With the host's environment, so that a session of our own starts the same server. It is never stored. */
  target(): Target;
  set(filters: string[]): void;
  textOf(hold: number): string;
  decide(hold: number, decision: Decision): void;
  releaseAll(reason: string): void;
}

export type Command = { id: number; name: keyof TapCommands; args: unknown[] };
export type Report = { id: number; result?: unknown; error?: string } | { status: TapStatus };

export function sendLine(socket: Socket, message: Command | Report): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

export function readLines<Line>(socket: Socket, onLine: (line: Line) => void): void {
  createInterface({ input: socket })
    .on('line', (line) => onLine(asObject(parsePlain(line)) as Line))
    .on('error', () => socket.destroy());
}
