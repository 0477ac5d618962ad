import type { Target } from '@mcp-inspect/protocol';
import type { Conversation, Recorder, TransportName } from '@mcp-inspect/trace';
import { note } from '@mcp-inspect/trace';
import type { SignInHost } from './auth/sign-in-host.ts';
import type { Gate } from './gate.ts';
import { describeDesktopStart, describeVaryingPath, withEffectiveCwd } from './stdio/desktop.ts';
import { getEnvVariable } from './stdio/environment.ts';
import { findCommand, isBareCommand } from './stdio/find-command.ts';
import { StdioTransport } from './stdio/stdio-transport.ts';
import type { ConnectionSink, Transport } from './transport.ts';

export interface TransportContext {
  target: Target;
  recorder: Recorder;
  conversation: Conversation;
  gate?: Gate;
  /** Set if mcp-inspect started the HTTP server itself. The launcher then reports when the server exits. */
  launcher?: object;
  /** If absent, a 401 does not start a sign-in. */
  signIn?: SignInHost;
}

export type MakeTransport = (sink: ConnectionSink) => Transport;

/** The HTTP transports load on demand, so that a stdio command starts without loading TLS. */
export async function loadTransport(name: TransportName, context: TransportContext): Promise<MakeTransport> {
  const { target, recorder } = context;
  if (!('url' in target)) {
    if (target.desktop) {
      recorder.record(note(describeDesktopStart(target)));
      const isSearched = isBareCommand(target.command) && !getEnvVariable(target.env, 'PATH');
      const varies = isSearched && describeVaryingPath(findCommand(target));
      if (varies) recorder.record(note(varies));
    }
    return (sink) => new StdioTransport(withEffectiveCwd(target), recorder, sink);
  }
  if (name === 'sse') {
    const { SseTransport } = await import('./http/sse-transport.ts');
    return (sink) => new SseTransport(target, context, sink);
  }
  const { StreamableTransport } = await import('./http/streamable-transport.ts');
  return (sink) => new StreamableTransport(target, context, sink);
}
