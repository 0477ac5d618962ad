// What `ask` does: one turn between a model and the server.
import { msg, UserError } from '@mcp-inspect/i18n';
import { clip } from '@mcp-inspect/json';
import {
  allowedNames,
  type ChatTool,
  type Decided,
  decideByRule,
  offerTools,
  type ProposedCall,
  runTurn,
  systemPromptOf,
  type TurnOptions,
  type TurnResult,
} from '@mcp-inspect/model/node';
import { serverLabel } from '../chats/chat-servers.ts';
import type { ServerSession } from '../sessions/server-session.ts';

export interface AskOptions
  extends Pick<TurnOptions, 'model' | 'text' | 'maxSteps' | 'onDelta' | 'onRetry' | 'onReply' | 'onResult'> {
  /** Replaces the server's instructions. */
  system?: string;
  /** The tools to offer. By default, all that a model may see. */
  only?: string[];
  /** The tools that run without a question, or `all`. */
  allow: string[];
  trustReadOnly?: boolean;
  onTools?(tools: ChatTool[]): void;
  /** Called for each call, before it is decided. */
  onCall?(call: ProposedCall): void;
  /** Decides about a call that is not allowed. With `always`, its tool is allowed from then on. */
  askUser(call: ProposedCall, signal: AbortSignal): Promise<Decided & { always?: boolean }>;
}

const isNamed = (names: string[], { name, tool }: ChatTool) => names.includes(tool) || names.includes(name);

function assertOffered(names: string[], tools: ChatTool[]): void {
  const name = names.find((each) => !tools.some((tool) => isNamed([each], tool)));
  if (name === undefined) return;
  const offered = clip(tools.map(({ tool }) => tool).join(', '), 1000);
  throw new UserError(
    msg(
      'ask.unknown-tool',
      'The model is offered no tool named "{name}". {count, plural, =0 {It is offered no tools.} other {Choose from: {offered}}}',
      { name, offered, count: tools.length },
    ),
  );
}

/** The session's catalog must hold the tools already. Closing the session stops the turn. */
export function askModel(session: ServerSession, options: AskOptions): Promise<TurnResult> {
  const { only, allow, trustReadOnly, askUser, onCall, onTools, system, ...turn } = options;
  const servers = [{ label: serverLabel(session), client: session.client }];
  const all = offerTools(servers);
  assertOffered(only ?? [], all);
  const tools = only ? all.filter((tool) => isNamed(only, tool)) : all;
  const names = allowedNames(allow, tools);
  assertOffered(names, tools);
  onTools?.(tools);

  const allowed = new Set(tools.filter((tool) => isNamed(names, tool)));
  const stopping = new AbortController();
  const { done } = runTurn({
    ...turn,
    tools,
    recorder: session.client.recorder,
    purpose: 'chat',
    system: system ?? systemPromptOf(servers),
    signal: stopping.signal,
    async decide(call) {
      onCall?.(call);
      const ruled = decideByRule(call, { isAllowed: (tool) => allowed.has(tool), trustReadOnly });
      if (ruled) return ruled;
      const decision = await askUser(call, stopping.signal);
      if (decision.always && call.tool) allowed.add(call.tool);
      return decision;
    },
  });
  session.beforeClose.push(() => {
    stopping.abort();
    return done;
  });
  return done;
}
