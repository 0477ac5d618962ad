import { asArray, asObject, type PlainObject, parsePlain } from '@mcp-inspect/json/plain';
import { isModern, LISTS, listKindOf, META, MODERN_REVISION } from '@mcp-inspect/protocol/spec';
import { inMessage } from '../places.ts';
import type { Rule } from '../rule.ts';
import { questionsIn, type ServerQuestion } from '../server-questions.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const NEEDED_OF_SERVER = new Map<string | undefined, string>([
  ['notifications/message', 'logging'],
  ['notifications/tools/list_changed', 'tools'],
  ['notifications/prompts/list_changed', 'prompts'],
  ['notifications/resources/list_changed', 'resources'],
  ['notifications/resources/updated', 'resources'],
]);
const NEEDED_OF_CLIENT = new Map([
  ['sampling/createMessage', 'sampling'],
  ['elicitation/create', 'elicitation'],
  ['roots/list', 'roots'],
]);
const SECRET = /^(.*[_-])?(passw(or)?d|passphrase|api[_-]?key|(access|auth|api)[_-]?token|(client[_-]?)?secret|cvv)$/i;

function lackedBy(client: PlainObject, { method, params }: ServerQuestion): string | undefined {
  const name = NEEDED_OF_CLIENT.get(method);
  if (!name || !(name in client)) return name;
  const parts = asObject(client[name]);
  if (name === 'sampling') return params.tools && !parts.tools ? 'sampling.tools' : undefined;
  if (name !== 'elicitation') return undefined;
  if (params.mode === 'url') return parts.url ? undefined : 'elicitation.url';
  return parts.url && !parts.form ? 'elicitation.form' : undefined;
}

const undeclaredCapability: Rule = {
  id: 'undeclared-capability',
  severity: 'error',
  summary: 'The server uses a capability that it did not declare, or asks for one that the client did not.',
  source: spec('Lifecycle: Capability Negotiation', 'basic/lifecycle#capability-negotiation'),
  watch: ({ conversation: { connection }, report }) => ({
    serverMessage(placement, frame) {
      if (connection.server.seq === undefined) return;
      const { message, request } = placement;
      const kind = request && listKindOf(request.message.method);
      const isListing = kind && asArray(asObject(message.result)[LISTS[kind].key]).length > 0;
      const used = isListing ? LISTS[kind].capability : NEEDED_OF_SERVER.get(message.method);
      if (used && !(used in connection.serverCapabilities)) {
        report({
          ...inMessage(placement, frame),
          group: used,
          message: isListing
            ? `The server has ${used}, but does not declare the \`${used}\` capability. Hosts will not ask for them.`
            : `The server sent ${message.method}, but does not declare the \`${used}\` capability.`,
          fix:
            used === 'logging'
              ? 'Declare it, or log to stderr. Node: `capabilities: { logging: {} }`. Python declares it once `logging/setLevel` has a handler.'
              : `Add \`"${used}":{}\` to \`capabilities\`. With an SDK, register them before the server starts.`,
        });
      }
      for (const question of questionsIn(message)) {
        const stated = asObject(request?.message.params._meta)[META.clientCapabilities];
        const declared = stated ?? parsePlain(connection.client.capabilities ?? '');
        const lacked = declared === undefined ? undefined : lackedBy(asObject(declared), question);
        if (!lacked) continue;
        report({
          ...inMessage(placement, frame, question.path),
          group: `client ${lacked}`,
          message: `The server asked for ${question.method}, but the client did not declare \`${lacked}\`.`,
          fix: "Look at the client's capabilities first, and do without when it is not there. Many hosts lack it.",
        });
      }
    },
  }),
};

const unexpectedMessage: Rule = {
  id: 'unexpected-message',
  severity: 'error',
  summary:
    'In 2026-07-28: a request from the server, a log message nobody asked for, or a change outside a subscription.',
  source: spec('Message Patterns', 'basic/patterns', MODERN_REVISION),
  watch({ conversation: { connection }, report }) {
    let logsWereAsked = false;
    const acknowledged = new Set<unknown>();
    return {
      connect() {
        logsWereAsked = false;
        acknowledged.clear();
      },
      clientMessage({ message }) {
        logsWereAsked ||= META.logLevel in asObject(message.params._meta);
      },
      serverMessage(placement, frame) {
        const { kind, method, params } = placement.message;
        if (!method || !isModern(connection.revision)) return;
        const say = (group: string, when: string, fix: string) =>
          report({ ...inMessage(placement, frame), group, message: `The server sent ${quoted(method)} ${when}.`, fix });
        const subscription = asObject(params._meta)[META.subscriptionId];
        if (kind === 'request') {
          const fix = 'Return a result with `"resultType":"input_required"` and the question in `inputRequests`.';
          say('request', `as a request, which a server of ${MODERN_REVISION} may not`, fix);
        } else if (method === 'notifications/subscriptions/acknowledged') {
          acknowledged.add(subscription);
        } else if (method === 'notifications/message') {
          const fix = `Send log messages only for a request with \`${META.logLevel}\` in its \`_meta\`, or log to stderr.`;
          if (!logsWereAsked) say('log', 'though no request asked for log messages', fix);
        } else if (NEEDED_OF_SERVER.has(method) && (subscription === undefined || !acknowledged.has(subscription))) {
          const fix = `Acknowledge a \`subscriptions/listen\` first, and put its id in \`_meta\` as \`${META.subscriptionId}\`.`;
          say('subscription', 'outside an acknowledged subscription', fix);
        }
      },
    };
  },
};

const secretInForm: Rule = {
  id: 'secret-in-form',
  severity: 'warning',
  summary: 'An elicitation form has a field whose name suggests a password or a key.',
  source: spec('Elicitation', 'client/elicitation#user-interaction-model'),
  watch: ({ report }) => ({
    serverMessage(placement, frame) {
      for (const { params, path } of questionsIn(placement.message)) {
        for (const name of Object.keys(asObject(asObject(params.requestedSchema).properties))) {
          if (!SECRET.test(name.slice(-64))) continue;
          report({
            ...inMessage(placement, frame, [...path, 'params', 'requestedSchema', 'properties', name]),
            message: `A form asks the user for ${quoted(name)}. Secrets must not be asked for in a form, which the host can read.`,
            fix: 'Send the user to a page of your own with `"mode":"url"`, or read the secret from the environment.',
          });
        }
      }
    },
  }),
};

export const capabilityRules = [undeclaredCapability, unexpectedMessage, secretInForm];
