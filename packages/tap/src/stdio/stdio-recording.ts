import { ServerOutput, withoutEol } from '@mcp-inspect/client/stdio/server-output';
import { MAX_FRAME_BYTES, toContent } from '@mcp-inspect/client/transport';
import { formatBytes } from '@mcp-inspect/i18n/units';
import { readFrame } from '@mcp-inspect/protocol/message';
import type { Content } from '@mcp-inspect/trace/events';
import { LineSplitter } from '@mcp-inspect/trace/node/line-splitter';
import { hostFrame, type TapSession } from '../tap-session.ts';

const OVER_LIMIT = `a line of more than ${formatBytes(MAX_FRAME_BYTES)}. It passed`;

/** Turns the bytes that went by into events. */
export class StdioRecording {
  readonly server: ServerOutput;
  private readonly host = new LineSplitter((line) => this.takeHostLine(...withoutEol(line)), Number.POSITIVE_INFINITY);

  constructor(private readonly tapSession: TapSession) {
    const { recorder } = tapSession;
    this.server = new ServerOutput(recorder, {
      frame: ({ content, value }) =>
        recorder.record({ type: 'frame', from: 'server', ...content }, readFrame(content.text, value)),
      lost: () => this.note(`The server wrote ${OVER_LIMIT}, but no more of its stdout is recorded.`),
    });
  }

  pushHost = (chunk: Buffer): void => {
    this.host.push(chunk);
    if (this.host.heldBytes <= MAX_FRAME_BYTES) return;
    this.host.takeRest(0);
    this.note(`The host wrote ${OVER_LIMIT}, but its start is not recorded.`);
  };

  end(): void {
    if (this.host.heldBytes > 0) this.takeHostLine(this.host.takeRest(), '');
    this.server.end();
  }

  private note(text: string): void {
    this.tapSession.recorder.record({ type: 'note', text });
  }

  private takeHostLine(line: Buffer, eol: Content['eol']): void {
    const content = toContent(line);
    const messages = readFrame(content.text);
    const frame = hostFrame({ ...content, eol }, messages);
    if (frame.probe) this.server.probeNoise.expect();
    this.tapSession.recorder.record(frame, messages);
  }
}
