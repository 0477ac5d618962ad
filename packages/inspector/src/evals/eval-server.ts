import { type ChatTool, offerTools, type ToolServer } from '@mcp-inspect/model/node';
import { serverLabel } from '../chats/chat-servers.ts';
import type { ServerSession } from '../sessions/server-session.ts';

export const serverOfEval = (session: ServerSession & { id?: string }): ToolServer => ({
  label: serverLabel(session),
  session: session.id,
  client: session.client,
});

export const toolsOfEval = (session: ServerSession): ChatTool[] => offerTools([serverOfEval(session)]);
