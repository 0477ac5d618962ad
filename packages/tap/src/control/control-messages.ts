// A tap and an inspector talk in JSON lines over loopback. The first line is the tap's token.
// The two may be of different releases, so text travels in English with its code in an optional field beside it.

import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Coded } from '@mcp-inspect/i18n';
import { asObject, parsePlain } from '@mcp-inspect/json';
import type { Target } from '@mcp-inspect/protocol';
import type { BreakpointState, Decision } from '../breakpoints/decision.ts';

export interface TapStatus {
  breakpoints: BreakpointState;
  /** Set if events could not be written to the trace. It says why. */
  problem?: string;
  problemCoded?: Coded;
}

export interface TapCommands {
  /** With the host's environment, so that a session of our own starts the same server. It is never stored. */
  target(): Target;
  set(filters: string[]): void;
  textOf(hold: number): string;
  decide(hold: number, decision: Decision): void;
  releaseAll(reason: string, reasonCoded?: Coded): void;
}

export type Command = { id: number; name: keyof TapCommands; args: unknown[] };
export type CommandResult = { result?: unknown; error?: string; errorCoded?: Coded };
export type Report = ({ id: number } & CommandResult) | { status: TapStatus };

export function sendLine(socket: Socket, message: Command | Report): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

export function readLines<Line>(socket: Socket, onLine: (line: Line) => void): void {
  createInterface({ input: socket })
    .on('line', (line) => onLine(asObject(parsePlain(line)) as Line))
    .on('error', () => socket.destroy());
}
