import type { Readable, Writable } from 'node:stream';
import { toContent, withoutEol } from '@mcp-inspect/client';
import { parsePlain } from '@mcp-inspect/json';
import type { Side } from '@mcp-inspect/protocol';
import { looksLikeFrame, readFrame } from '@mcp-inspect/protocol';
import type { FrameFields } from '@mcp-inspect/trace';
import { lineEnds } from '../boundaries.ts';
import { Relay } from '../relay.ts';
import { hostFrame, type TapSession } from '../tap-session.ts';
import { StdioRecording } from './stdio-recording.ts';

/** The tap's own stdio. The host writes to `stdin`, and reads `stdout` and `stderr`. */
export interface HostStreams {
  stdin: Readable;
  stdout: Writable;
  stderr: Writable;
}

export interface ServerStreams {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
}

/** The three pipes between a host and its server. Bytes are forwarded first and recorded after. */
export class StdioRelays {
  readonly recording: StdioRecording;
  readonly from: Record<Side, Relay>;

  constructor(
    private readonly tapSession: TapSession,
    host: HostStreams,
    server: ServerStreams,
  ) {
    this.recording = new StdioRecording(tapSession);
    const { pushStdout, pushStderr } = this.recording.server;
    this.from = {
      client: this.relay('client', host.stdin, server.stdin, this.recording.pushHost),
      server: this.relay('server', server.stdout, host.stdout, pushStdout),
    };
    void this.from.client.finished.then(() => server.stdin.end());
    host.stderr.on('error', () => server.stderr.resume());
    server.stderr.pipe(host.stderr, { end: false });
    server.stderr.on('data', (chunk) => tapSession.recordLater(() => pushStderr(chunk)));
  }

  private relay(side: Side, source: Readable, sink: Writable, record: (bytes: Buffer) => void): Relay {
    return new Relay(source, sink, {
      findEnds: lineEnds,
      shouldBuffer: () => this.tapSession.breakpoints.isActive,
      take: (line) => this.hold(side, line),
      passed: (bytes) => this.tapSession.recordLater(() => record(bytes)),
    });
  }

  private hold(from: Side, line: Buffer): Promise<void> | undefined {
    const [bytes, eol] = withoutEol(line.subarray(0, -1));
    const content = { ...toContent(bytes), eol };
    const value = parsePlain(content.text);
    if (!looksLikeFrame(value)) return undefined;
    const messages = readFrame(content.text, value);
    const frame: FrameFields = from === 'client' ? hostFrame(content, messages) : { type: 'frame', from, ...content };
    this.tapSession.flush();
    return this.tapSession.breakpoints.hold(frame, messages)?.released.then((released) => {
      if (!released) return;
      const sent = released.frame;
      this.from[sent.from].insert(sent.byHand ? Buffer.from(`${sent.text}\n`) : line);
    });
  }
}
