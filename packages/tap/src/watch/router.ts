import type { Writable } from 'node:stream';
import { toContent, withoutEol } from '@mcp-inspect/client';
import { msg } from '@mcp-inspect/i18n';
import { type Message, readFrame } from '@mcp-inspect/protocol';
import { type FrameFields, note } from '@mcp-inspect/trace';
import { hostFrame, type TapSession } from '../tap-session.ts';
import { changeFrame } from './frames.ts';
import type { HostLink } from './host-link.ts';
import { isOpening } from './host-session.ts';
import { withNewline } from './lines.ts';
import type { Line, ServerRun } from './server-run.ts';

/** What happens to the host's requests: they go to the server, wait for one, or get the problem as an error. */
export type Mode = 'forward' | 'hold' | { problem: string };

function hostLine(bytes: Buffer): Line {
  const [text, eol] = withoutEol(bytes);
  const content = { ...toContent(text), eol };
  const messages = readFrame(content.text);
  return { bytes, messages, frame: hostFrame(content, messages) };
}

const isAnswer = ({ kind }: Message) => kind === 'response';

/** Carries frames between the host and the current server, through the breakpoints. */
export class Router {
  server?: ServerRun;
  /** Returns true if the host's message calls for a new server, which the message then waits for. */
  restartsServer?: (message: Message) => boolean;
  private mode: Mode = 'hold';
  private held: Line[] = [];

  constructor(
    private readonly tapSession: TapSession,
    private readonly link: HostLink,
    private readonly stdout: Writable,
  ) {}

  setMode(mode: Mode): void {
    this.mode = mode;
    if (mode !== 'hold') for (const line of this.held.splice(0)) this.route(line);
  }

  /** An opening that a restart cut short goes to the next server, which alone can answer it. */
  holdOpeningAgain(): void {
    const openings = [...this.link.waiting.values()].filter(isOpening);
    for (const { id = '' } of openings) this.link.waiting.delete(id);
    this.held = [...openings.map(({ text }) => hostLine(Buffer.from(text))), ...this.held];
  }

  /** The host has left, so what waits is only recorded. */
  recordHeld(): void {
    for (const { frame, messages } of this.held.splice(0)) this.tapSession.recorder.record(frame, messages);
  }

  readonly fromHost = (bytes: Buffer): void => {
    const line = hostLine(bytes);
    const text = changeFrame(line.frame.text, line.messages, (each) =>
      isAnswer(each) ? this.answerForServer(each) : each.text,
    );
    if (text !== undefined) this.route(text === line.frame.text ? line : hostLine(Buffer.from(text)));
  };

  readonly fromServer = (line: Line): void => this.passBreakpoints(line);

  private answerForServer(answer: Message): string | undefined {
    const text = this.link.serverRequests.toServer(answer);
    if (text !== undefined) return text;
    const late = msg(
      'tap.watch.late-answer',
      'The server that asked is no longer waiting, so this answer was dropped: {text}',
      {
        text: answer.text,
      },
    );
    this.tapSession.recorder.record(note(late));
    return undefined;
  }

  private route(line: Line): void {
    // A server may ask something while it opens, so answers never wait.
    const isAnswers = line.messages.every(isAnswer);
    if (line.messages.some((message) => this.restartsServer?.(message))) this.mode = 'hold';
    const mode = isAnswers ? 'forward' : this.mode;
    if (mode === 'hold') {
      this.held.push(line);
      return;
    }
    for (const message of line.messages) this.link.addSent(message);
    if (mode === 'forward') this.passBreakpoints(line);
    else {
      this.tapSession.recorder.record(line.frame, line.messages);
      this.link.standIn(mode.problem);
    }
  }

  private passBreakpoints(line: Line): void {
    const { breakpoints, recorder } = this.tapSession;
    const hold = breakpoints.hold(line.frame, line.messages);
    if (!hold) {
      recorder.record(line.frame, line.messages);
      this.deliver(line);
    }
    void hold?.released.then((released) => {
      if (released) this.deliver(released.frame.byHand ? writtenLine(released.frame) : line);
    });
  }

  private deliver({ bytes, frame, messages }: Line): void {
    if (frame.from === 'client') {
      this.server?.write(bytes, messages);
      return;
    }
    const text = changeFrame(frame.text, messages, (message) => this.link.pass(message));
    if (text !== undefined) this.stdout.write(withNewline(text === frame.text ? bytes : text));
  }
}

const writtenLine = (frame: FrameFields): Line => ({
  frame,
  bytes: Buffer.from(frame.text),
  messages: readFrame(frame.text),
});
