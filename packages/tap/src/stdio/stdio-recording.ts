import { MAX_FRAME_BYTES, ServerOutput, StdioLines } from '@mcp-inspect/client';
import { formatBytes, msg } from '@mcp-inspect/i18n';
import { readFrame } from '@mcp-inspect/protocol';
import type { Content } from '@mcp-inspect/trace';
import { note } from '@mcp-inspect/trace';
import { hostFrame, type TapSession } from '../tap-session.ts';

const limit = formatBytes(MAX_FRAME_BYTES);
const SERVER_LINE_TOO_LONG = msg(
  'tap.server-line-too-long',
  'The server wrote a line of more than {limit}. It was forwarded, but the rest of its stdout is not recorded.',
  { limit },
);
const HOST_LINE_TOO_LONG = msg(
  'tap.host-line-too-long',
  'The host wrote a line of more than {limit}. It was forwarded, but its start is not recorded.',
  { limit },
);

/** Turns forwarded bytes into events. */
export class StdioRecording {
  readonly server: ServerOutput;
  private readonly host = new StdioLines(
    (content, eol) => this.takeHostLine(content, eol),
    () => this.tapSession.recorder.record(note(HOST_LINE_TOO_LONG)),
  );

  constructor(private readonly tapSession: TapSession) {
    const { recorder } = tapSession;
    this.server = new ServerOutput(recorder, {
      frame: ({ content, value }) =>
        recorder.record({ type: 'frame', from: 'server', ...content }, readFrame(content.text, value)),
      lost: () => recorder.record(note(SERVER_LINE_TOO_LONG)),
    });
  }

  pushHost = (chunk: Buffer): void => this.host.push(chunk);

  end(): void {
    this.host.flush();
    this.server.end();
  }

  private takeHostLine(content: Content, eol: Content['eol']): void {
    const messages = readFrame(content.text);
    const frame = hostFrame({ ...content, eol }, messages);
    if (frame.probe) this.server.probeNoise.expect();
    this.tapSession.recorder.record(frame, messages);
  }
}
