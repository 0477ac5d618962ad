import type { Writable } from 'node:stream';
import { toContent, withoutEol } from '@mcp-inspect/client';
import { msg } from '@mcp-inspect/i18n';
import { type Message, readFrame } from '@mcp-inspect/protocol';
import { type FrameFields, note } from '@mcp-inspect/trace';
import { hostFrame, type TapSession } from '../tap-session.ts';
import { cancelledIdOf, changeFrame } from './frames.ts';
import type { HostLink } from './host-link.ts';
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
const isRequestWithId = (message: Message | undefined, id: string) => message?.kind === 'request' && message.id === id;
const onlyMessageOf = ({ messages }: Line) => (messages.length === 1 ? messages[0] : undefined);

/** Carries frames between the host and the current server, through the breakpoints. */
export class Router {
  server?: ServerRun;
  /** Called before the host's `initialize` is routed, so it may still change the mode. */
  onInitialize?: () => void;
  private mode: Mode = 'hold';
  private readonly held: Line[] = [];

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
    this.held.unshift(...this.link.takeOpenings().map(({ text }) => hostLine(Buffer.from(text))));
  }

  /** The host has left, so what waits is only recorded. */
  recordHeld(): void {
    for (const line of this.held.splice(0)) this.record(line);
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
    const text = this.link.toServer(answer);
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
    if (line.messages.some(({ method }) => method === 'initialize')) this.onInitialize?.();
    const mode = isAnswers ? 'forward' : this.mode;
    if (mode === 'hold') {
      this.hold(line);
      return;
    }
    for (const message of line.messages) this.link.addSent(message);
    if (mode === 'forward') this.passBreakpoints(line);
    else {
      this.record(line);
      this.link.standIn(mode.problem);
    }
  }

  /** A cancellation takes effect at once, so the next server does not run the request, and the host gets no reply. */
  private hold(line: Line): void {
    const message = onlyMessageOf(line);
    const id = message && cancelledIdOf(message);
    const index = id === undefined ? -1 : this.held.findIndex((each) => isRequestWithId(onlyMessageOf(each), id));
    if (index !== -1) for (const each of [...this.held.splice(index, 1), line]) this.record(each);
    else if (message && id !== undefined && this.link.isOpen(id)) {
      this.link.addSent(message);
      this.passBreakpoints(line);
    } else this.held.push(line);
  }

  private record({ frame, messages }: Line): void {
    this.tapSession.recorder.record(frame, messages);
  }

  private passBreakpoints(line: Line): void {
    const hold = this.tapSession.breakpoints.hold(line.frame, line.messages);
    if (!hold) {
      this.record(line);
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
    const text = changeFrame(frame.text, messages, (message) => this.link.toHost(message));
    if (text !== undefined) this.stdout.write(withNewline(text === frame.text ? bytes : text));
  }
}

const writtenLine = (frame: FrameFields): Line => ({
  frame,
  bytes: Buffer.from(frame.text),
  messages: readFrame(frame.text),
});
