import { unlessAborted } from '@mcp-inspect/client';
import { msg, UserError, verbatim } from '@mcp-inspect/i18n';
import { clip, itemsOf, objectText, sliceAt } from '@mcp-inspect/json';
import { findMalformation, giveContent, type TurnOptions } from '@mcp-inspect/model/node';
import { failureText } from '@mcp-inspect/protocol';
import { describeMessage } from '@mcp-inspect/trace';
import type { Sessions } from '../sessions/sessions.ts';
import type { ChatAttachment } from './chat-contract.ts';
import { serverLabel } from './chat-servers.ts';

function requestFor({ kind, id, arguments: args }: ChatAttachment) {
  if (kind === 'resource') return { method: 'resources/read', params: objectText({ uri: JSON.stringify(id) }) };
  const malformation = findMalformation(args ?? '');
  if (malformation) throw new UserError(malformation);
  return { method: 'prompts/get', params: objectText({ name: JSON.stringify(id), arguments: args?.trim() || '{}' }) };
}

/** Unlike a tool's result, a view's context is for the model in both its parts. */
function giveFromView(params = '') {
  const malformation = findMalformation(params);
  if (malformation) throw new UserError(malformation);
  const structured = sliceAt(params, ['structuredContent']);
  const blocks = itemsOf(sliceAt(params, ['content']));
  if (structured) blocks.push(JSON.stringify({ type: 'text', text: structured }));
  return giveContent(objectText({ content: `[${blocks.join(',')}]` }));
}

/** Reads each resource and gets each prompt, in order. One that fails refuses the whole message. */
export async function fetchAttachments(sessions: Sessions, wanted: ChatAttachment[], signal: AbortSignal) {
  const fetched: NonNullable<TurnOptions['attachments']> = [];
  for (const attachment of wanted) {
    if (signal.aborted) break;
    const session = sessions.live(attachment.session);
    if (attachment.kind === 'view-context' || attachment.kind === 'view-message') {
      fetched.push({ ...attachment, server: serverLabel(session), given: giveFromView(attachment.arguments) });
      continue;
    }
    const { call } = session.request(requestFor(attachment));
    const outcome = await unlessAborted(call.done, signal);
    if (!outcome) void call.cancel();
    else if (outcome.verdict?.status === 'ok') {
      const given = giveContent(sliceAt(outcome.reply?.text, outcome.verdict.path) ?? '{}');
      fetched.push({ ...attachment, server: serverLabel(session), given });
    } else {
      const reason = outcome.failure
        ? failureText(outcome.failure)
        : (outcome.verdict.fault?.message ?? verbatim(clip(describeMessage(outcome.reply).english)));
      throw new UserError(
        msg('chat.attachment-failed', 'The message was not sent, because {id} could not be attached: {reason}', {
          id: attachment.id,
          reason,
        }),
      );
    }
  }
  return fetched;
}
