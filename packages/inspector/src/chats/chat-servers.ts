import { setTimeout as sleep } from 'node:timers/promises';
import { fetchList, unlessAborted } from '@mcp-inspect/client';
import { msg, UserError } from '@mcp-inspect/i18n';
import { asObject, asString, clip, stringAt } from '@mcp-inspect/json';
import { offerTools, systemPromptOf, type ToolServer } from '@mcp-inspect/model/node';
import { isForModel } from '@mcp-inspect/protocol';
import { note } from '@mcp-inspect/trace';
import type { LiveSession } from '../sessions/live-session.ts';
import type { ServerSession } from '../sessions/server-session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { ChatOffer } from './chat-contract.ts';

const START_POLL_MS = 50;
const MAX_LABEL_LENGTH = 60;
const MAX_DESCRIPTION_LENGTH = 500;

export const serverLabel = ({ client }: ServerSession): string =>
  clip(
    client.target.name || stringAt(client.conversation.connection.server.info, ['name']) || 'server',
    MAX_LABEL_LENGTH,
  );

/** The sessions as the servers of a chat that `owner` records. Servers with the same name are numbered. */
export function serversOf(sessions: Sessions, owner: LiveSession, ids: string[]): ToolServer[] {
  const chosen = [...new Set(ids)].map((id) => sessions.live(id));
  return chosen.map((session, index) => {
    const name = serverLabel(session);
    const earlier = chosen.slice(0, index).filter((other) => serverLabel(other) === name).length;
    const call = (params: string) => {
      if (session !== owner) {
        const origin = msg('chat.called-from', 'A model asked for the next call, in a chat of {server}.', {
          server: serverLabel(owner),
        });
        session.client.recorder.record(note(origin));
      }
      return session.request({ method: 'tools/call', params }).call;
    };
    return { label: earlier > 0 ? `${name}-${earlier + 1}` : name, session: session.id, client: session.client, call };
  });
}

/** Waits for servers that are starting, and makes sure that each catalog is whole and from the present connection. */
export async function refreshTools(servers: ToolServer[], signal: AbortSignal): Promise<void> {
  const refreshing = servers.map(async ({ client, label: server }) => {
    while (client.conversation.connection.phase === 'connecting' && !signal.aborted) await sleep(START_POLL_MS);
    if (!client.isReady)
      throw new UserError(
        msg('chat.not-connected', '{server} is not connected. Restart it, or leave it out of the chat.', { server }),
      );
    const { catalog, connection, rows } = client.conversation;
    const list = catalog.lists.tools;
    const isFresh = list?.complete && list.row > rows.rowOf(connection.readySeq ?? 0);
    if (isFresh || !('tools' in connection.serverCapabilities)) return;
    const { failure } = await fetchList(client, 'tools');
    if (failure || catalog.lists.tools?.error)
      throw new UserError(
        msg('chat.no-tools', '{server} did not list its tools, so nothing was sent. The log shows why.', { server }),
      );
  });
  await unlessAborted(Promise.all(refreshing), signal);
}

export function describeOffer(servers: ToolServer[]): ChatOffer {
  const offered = offerTools(servers);
  const tools = servers.flatMap((server) => {
    const names = new Map(offered.filter((tool) => tool.server === server).map(({ tool, name }) => [tool, name]));
    return server.client.conversation.catalog
      .entries('tools')
      .filter(({ id, occurrence, value }) => !occurrence && (names.has(id) || !isForModel(value)))
      .map(({ id, value }) => {
        const description = asString(value.description);
        return {
          session: server.session ?? '',
          server: server.label,
          tool: id,
          name: names.get(id),
          description: description && clip(description, MAX_DESCRIPTION_LENGTH),
          isReadOnly: asObject(value.annotations).readOnlyHint === true,
        };
      });
  });
  return { system: systemPromptOf(servers), tools };
}
