import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { errorText, fromCoded, msg, type Translatable, toCoded, UserError } from '@mcp-inspect/i18n';
import type { Target } from '@mcp-inspect/protocol';
import type { TapSession } from '../tap-session.ts';
import { type Command, readLines, sendLine, type TapCommands } from './control-messages.ts';

const TOKEN_WAIT_MS = 5000;

export interface ControlAddress {
  port: number;
  token: string;
}

/** Lets an inspector on this machine control a tap's breakpoints. */
export class ControlServer {
  private readonly token = randomBytes(24).toString('base64url');
  private readonly server = createServer((socket) => this.authenticate(socket));
  private readonly inspectors = new Set<Socket>();
  private readonly commands: TapCommands;
  /** The inspector that set the breakpoints. */
  private owner?: Socket;

  constructor(
    private readonly tapSession: TapSession,
    target: Target,
    private readonly problem: () => Translatable | undefined,
  ) {
    const { breakpoints } = tapSession;
    tapSession.onBreakpointsChanged = () => this.report();
    this.commands = {
      target: () => target,
      set: (filters) => breakpoints.set(filters),
      textOf: (hold) => breakpoints.textOf(hold),
      decide: (hold, decision) => breakpoints.decide(hold, decision),
      releaseAll: (reason, reasonCoded) => breakpoints.releaseAll(fromCoded(reason, reasonCoded)),
    };
  }

  async listen(): Promise<ControlAddress> {
    await once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    return { port: (this.server.address() as AddressInfo).port, token: this.token };
  }

  report(): void {
    const problem = this.problem();
    const status = {
      breakpoints: this.tapSession.breakpoints.state(),
      problem: problem?.english,
      problemCoded: problem && toCoded(problem),
    };
    for (const socket of this.inspectors) sendLine(socket, { status });
  }

  /** Reads only as many bytes as the token has until the client is authenticated. */
  private authenticate(socket: Socket): void {
    const expected = Buffer.from(`${this.token}\n`);
    const deadline = setTimeout(() => socket.destroy(), TOKEN_WAIT_MS).unref();
    socket.unref().setNoDelay();
    socket.on('error', () => {}).on('close', () => this.onDisconnect(socket));
    const check = () => {
      const given: Buffer | null = socket.read(expected.length);
      if (!given) return;
      socket.off('readable', check);
      clearTimeout(deadline);
      if (given.length !== expected.length || !timingSafeEqual(given, expected)) return void socket.destroy();
      this.inspectors.add(socket);
      readLines<Command>(socket, (command) => this.runCommand(socket, command));
      this.report();
    };
    socket.on('readable', check);
  }

  private onDisconnect(socket: Socket): void {
    this.inspectors.delete(socket);
    if (socket !== this.owner) return;
    this.tapSession.flush();
    this.tapSession.breakpoints.disable(msg('breakpoint.inspector-closed', 'The inspector was closed.'));
  }

  private runCommand(socket: Socket, { id, name, args }: Command): void {
    try {
      if (!Object.hasOwn(this.commands, name)) {
        throw new UserError(
          msg('tap.unknown-command', 'The tap does not know the command {name}. Restart the host.', {
            name: String(name),
          }),
        );
      }
      this.tapSession.flush();
      const result = Reflect.apply(this.commands[name], undefined, args);
      if (name === 'set') this.owner = socket;
      sendLine(socket, { id, result });
    } catch (error) {
      const text = errorText(error);
      sendLine(socket, { id, error: text.english, errorCoded: toCoded(text) });
    }
  }
}
