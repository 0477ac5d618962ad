// The replies that the host gets in place of the server's, so that it can follow a server that changes.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asNumber, asObject, asString, isObject } from '@mcp-inspect/json';
import {
  isModern,
  LATEST_LEGACY_REVISION,
  LISTS,
  listKindOf,
  META,
  type Message,
  REVISIONS,
  statedRevision,
} from '@mcp-inspect/protocol';
import { errorReplyText, resultText, withValueAt } from './frames.ts';
import { isOpening } from './host-session.ts';
import { coreListOf, isUnknownMethod, LISTED_CAPABILITIES } from './seen-lists.ts';

/** A host does not repeat these, and may give up on a server that fails one. The next server gets the settings. */
const ALWAYS_ACCEPTED = ['ping', 'logging/setLevel', 'resources/subscribe', 'resources/unsubscribe'];

const UNCACHED_RESULT = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };

const DECLARED_CHANGES = msg(
  'tap.watch.declared-changes',
  'The host got this reply with listChanged set to true, so that it listens for changed lists.',
);
const NOT_CACHED = msg(
  'tap.watch.not-cached',
  'The host gets replies with ttlMs set to 0, so that it does not keep them past a save.',
);
const EMPTIED = msg(
  'tap.watch.emptied',
  'This server has no such list. The host got an empty one, so that it drops the earlier entries.',
);

type Explain = (change: Translatable) => void;

/** Hosts ignore `list_changed` from a server that did not declare it. */
function withListChanged(text: string, reply: Message, explain: Explain): string {
  const declared = asObject(asObject(reply.result).capabilities);
  const silent = LISTED_CAPABILITIES.filter((name) => isObject(declared[name]) && declared[name].listChanged !== true);
  if (silent.length > 0) explain(DECLARED_CHANGES);
  return silent.reduce(
    (each, name) => withValueAt(each, ['result', 'capabilities', name, 'listChanged'], 'true'),
    text,
  );
}

function withoutCaching({ method }: Message, reply: Message, explain: Explain): string {
  // A task has a `ttlMs` too, with another meaning.
  const isCacheable = listKindOf(method) || method === 'resources/read' || method === 'server/discover';
  if (!isCacheable || !asNumber(asObject(reply.result).ttlMs)) return reply.text;
  explain(NOT_CACHED);
  return withValueAt(reply.text, ['result', 'ttlMs'], '0');
}

/** The server's reply as the host gets it. `explain` is called for each change. */
export function adjustReply(request: Message, reply: Message, isFirstServer: boolean, explain: Explain): string {
  const list = coreListOf(request);
  if (list && !isFirstServer && isUnknownMethod(reply)) {
    explain(EMPTIED);
    const modern = isModern(statedRevision(request)) && UNCACHED_RESULT;
    return resultText(request.id, { [LISTS[list].key]: [], ...modern });
  }
  const text = withoutCaching(request, reply, explain);
  return isOpening(request) ? withListChanged(text, reply, explain) : text;
}

/**
 * Our reply while no server can give one. A host drops a server that fails `initialize`, so that succeeds, and
 * declares every list. `server/discover` succeeds only if the server's `revision` is known, because the server may
 * turn out to know only `initialize`.
 */
export function standInReply({ id, method = '', params }: Message, problem: string, revision?: string): string {
  if (ALWAYS_ACCEPTED.includes(method)) return resultText(id, {});
  const capabilities = Object.fromEntries(LISTED_CAPABILITIES.map((name) => [name, { listChanged: true }]));
  const serverInfo = { name: 'mcp-inspect-tap', version: '0' };
  if (method === 'server/discover' && isModern(revision)) {
    const _meta = { [META.serverInfo]: serverInfo };
    return resultText(id, { ...UNCACHED_RESULT, supportedVersions: [revision], capabilities, _meta });
  }
  if (method !== 'initialize') return errorReplyText(id, problem);
  const asked = asString(params.protocolVersion) ?? '';
  return resultText(id, {
    protocolVersion: REVISIONS.includes(asked) && !isModern(asked) ? asked : LATEST_LEGACY_REVISION,
    capabilities,
    serverInfo,
  });
}
