import { CHAT_LIMITS, chatQueries } from '@mcp-inspect/model';
import * as v from 'valibot';
import type { Inspector } from '../inspector.ts';
import { modelChoice } from '../models/model-inputs.ts';
import { optionalFlag, optionalNumber, optionalText, text, wholeNumber, wholeNumberIn } from '../operations/inputs.ts';
import { operation } from '../operations/operation.ts';
import type { LiveSession } from '../sessions/live-session.ts';
import { describeOffer, serversOf } from './chat-servers.ts';
import { Chats } from './chats.ts';

const MAX_TEXT_LENGTH = 1_000_000;
const MAX_SERVERS = 20;

const session = text;
const typed = v.pipe(text, v.maxLength(MAX_TEXT_LENGTH));
const toolList = v.optional(v.array(text));

const message = {
  chat: optionalNumber,
  parent: optionalNumber,
  text: typed,
  attachments: v.optional(
    v.pipe(
      v.array(
        v.object({
          session,
          kind: v.picklist(['resource', 'prompt', 'view-context', 'view-message']),
          id: text,
          arguments: optionalText,
        }),
      ),
      v.maxLength(CHAT_LIMITS.attachments),
    ),
  ),
  model: modelChoice,
  servers: v.pipe(v.array(v.object({ session, without: toolList, allow: toolList })), v.maxLength(MAX_SERVERS)),
  system: v.optional(typed),
  trustReadOnly: optionalFlag,
  maxSteps: v.optional(wholeNumberIn(1, CHAT_LIMITS.maxSteps)),
};

const decision = v.variant('action', [
  v.object({ action: v.literal('run'), always: optionalFlag }),
  v.object({ action: v.literal('edit'), arguments: typed }),
  v.object({ action: v.literal('answer'), text: typed, isError: optionalFlag }),
  v.object({ action: v.literal('refuse'), reason: v.optional(typed) }),
]);

const chatsBySession = new WeakMap<LiveSession, Chats>();

function chatsOf({ sessions }: Inspector, id: string): Chats {
  const live = sessions.live(id);
  const chats = chatsBySession.get(live) ?? new Chats(live, sessions);
  chatsBySession.set(live, chats);
  return chats;
}

/** `session` is the one whose trace holds the chat. `servers` are the sessions whose tools are offered. */
export const chatOperations = {
  chatOffer: operation({ session, servers: v.array(text) }, ({ sessions }: Inspector, given) =>
    describeOffer(serversOf(sessions, sessions.live(given.session), given.servers)),
  ),
  chatSend: operation({ session, ...message }, (inspector: Inspector, given) =>
    chatsOf(inspector, given.session).send(given, inspector.models.open(given.model)),
  ),
  chatDecide: operation({ session, call: wholeNumber, decision }, (inspector: Inspector, given) =>
    chatsOf(inspector, given.session).decide(given.call, given.decision),
  ),
  chatStop: operation({ session, chat: optionalNumber }, (inspector: Inspector, given) =>
    chatsOf(inspector, given.session).stop(given.chat),
  ),
};

/** These also work in a recording and in an exported page. */
export const chatViewOperations = {
  /** Newest first, without eval runs. */
  chats: operation({}, chatQueries.chats),
  /** `id` is any turn of the chat. */
  chat: operation({ id: wholeNumber }, chatQueries.chat),
  /** Ask again when the turn's `version` changes. */
  chatTurn: operation({ turn: wholeNumber }, chatQueries.chatTurn),
  chatSetup: operation({ turn: wholeNumber }, chatQueries.chatSetup),
  /** The whole text that the model was given of a call, or of a turn's attachment. */
  chatGiven: operation({ id: wholeNumber, attachment: optionalNumber }, chatQueries.chatGiven),
  chatLinks: operation({ row: wholeNumber }, chatQueries.chatLinks),
};
