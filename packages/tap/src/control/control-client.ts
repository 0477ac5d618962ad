import { connect, type Socket } from 'node:net';
import { fromCoded, msg, type Translatable, toCoded, UserError } from '@mcp-inspect/i18n';
import type { BreakpointControl, BreakpointState, Decision } from '../breakpoints/decision.ts';
import {
  type CommandResult,
  type Report,
  readLines,
  sendLine,
  type TapCommands,
  type TapStatus,
} from './control-messages.ts';
import type { ControlAddress } from './control-server.ts';

const NONE: BreakpointState = { filters: [], held: [] };
const ENDED = msg('tap.ended', 'The tap has ended.');

/** An inspector's connection to a running tap. When it closes, the tap releases what it holds. */
export class ControlClient implements BreakpointControl {
  /** Absent until the tap has accepted us. */
  status?: TapStatus;
  isOpen = true;
  /** Whether we have ever set this tap's breakpoints. */
  hasSetBreakpoints = false;
  private readonly socket: Socket;
  private readonly waiting = new Map<number, (report: CommandResult) => void>();
  private lastId = 0;

  constructor({ port, token }: ControlAddress, changed: () => void) {
    this.socket = connect(port, '127.0.0.1').setNoDelay();
    this.socket.write(`${token}\n`);
    readLines<Report>(this.socket, (report) => {
      if ('status' in report) this.status = report.status;
      else this.waiting.get(report.id)?.(report);
      changed();
    });
    this.socket.on('close', () => {
      this.isOpen = false;
      for (const settle of this.waiting.values()) settle({ error: ENDED.english, errorCoded: toCoded(ENDED) });
      changed();
    });
  }

  state = (): BreakpointState => (this.isOpen && this.status?.breakpoints) || NONE;
  target = () => this.request('target');
  textOf = (hold: number) => this.request('textOf', hold);
  decide = (hold: number, decision: Decision) => this.request('decide', hold, decision);
  releaseAll = (reason: Translatable) => this.request('releaseAll', reason.english, toCoded(reason));

  /** Why the tap cannot write its trace, if it cannot. */
  get problem(): Translatable | undefined {
    const { problem, problemCoded } = this.status ?? {};
    return problem ? fromCoded(problem, problemCoded) : undefined;
  }

  set(filters: string[]): Promise<void> {
    this.hasSetBreakpoints = true;
    return this.request('set', filters);
  }

  close(): void {
    this.socket.destroy();
  }

  private request<Name extends keyof TapCommands>(name: Name, ...args: Parameters<TapCommands[Name]>) {
    return new Promise<ReturnType<TapCommands[Name]>>((resolve, reject) => {
      if (!this.isOpen) return reject(new UserError(ENDED));
      const id = ++this.lastId;
      this.waiting.set(id, ({ result, error, errorCoded }) => {
        this.waiting.delete(id);
        if (error === undefined) resolve(result as never);
        else reject(new UserError(fromCoded(error, errorCoded)));
      });
      sendLine(this.socket, { id, name, args });
    });
  }
}
