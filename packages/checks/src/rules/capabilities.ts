import { msg, type Translatable, verbatim } from '@mcp-inspect/i18n';
import { asArray, asObject, type PlainObject, parsePlain } from '@mcp-inspect/json';
import {
  declaresList,
  isCoreList,
  isModern,
  isRunMethod,
  LISTS,
  listKindOf,
  META,
  type Message,
  MODERN_REVISION,
  startedTaskId,
  TASKS_EXTENSION,
} from '@mcp-inspect/protocol';
import { inMessage } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { type ServerRequest, serverRequestsIn } from '../server-requests.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

const REQUIRED_SERVER_CAPABILITY = new Map<string | undefined, string>([
  ['notifications/message', 'logging'],
  ['notifications/tools/list_changed', 'tools'],
  ['notifications/prompts/list_changed', 'prompts'],
  ['notifications/resources/list_changed', 'resources'],
  ['notifications/resources/updated', 'resources'],
]);
const REQUIRED_CLIENT_CAPABILITY = new Map([
  ['sampling/createMessage', 'sampling'],
  ['elicitation/create', 'elicitation'],
  ['roots/list', 'roots'],
]);
const SECRET = /^(.*[_-])?(passw(or)?d|passphrase|api[_-]?key|(access|auth|api)[_-]?token|(client[_-]?)?secret|cvv)$/i;

/**
 * This is a guess, because a server does not say which SDK it uses. The Python SDK lists even unsupported features:
 * `subscribe: false` and, in 1.x, an empty `experimental`.
 */
function looksLikePythonSdk({ experimental, tools, resources }: PlainObject): boolean {
  return 'listChanged' in asObject(tools) && (experimental !== undefined || asObject(resources).subscribe === false);
}

/** Since 2026-07-28 a client declares the extension. Before that, it asks for a task in each request. */
function isUnwantedTask(reply: Message, { method, params }: Message): boolean {
  if (!isRunMethod(method) || startedTaskId(reply) === undefined) return false;
  const declared = asObject(params._meta)[META.clientCapabilities];
  return declared === undefined ? !params.task : !(TASKS_EXTENSION in asObject(asObject(declared).extensions));
}

function missingCapability(client: PlainObject, { method, params }: ServerRequest): string | undefined {
  const name = REQUIRED_CLIENT_CAPABILITY.get(method);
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
  summary: msg(
    'check.undeclared-capability.summary',
    'The server uses a capability that it did not declare, or asks for one that the client did not.',
  ),
  source: spec('Lifecycle: Capability Negotiation', 'basic/lifecycle#capability-negotiation'),
  watch: ({ conversation: { connection }, report }) => ({
    serverMessage(placement, frame) {
      if (connection.server.seq === undefined) return;
      const { message, request } = placement;
      const kind = request && listKindOf(request.message.method);
      const isListing = kind && asArray(asObject(message.result)[LISTS[kind].key]).length > 0;
      const used = isListing ? LISTS[kind].capability : REQUIRED_SERVER_CAPABILITY.get(message.method);
      const declared = connection.serverCapabilities;
      const isUndeclared = used !== undefined && !(isListing ? declaresList(declared, kind) : used in declared);
      if (isUndeclared && used === 'logging' && looksLikePythonSdk(connection.serverCapabilities)) {
        report({
          ...inMessage(placement, frame),
          group: 'python logging',
          severity: 'hint',
          message: msg(
            'check.undeclared-capability.python-logging',
            'The server sent a log message, but does not declare the `logging` capability. It looks like a server on the Python SDK or an older fastmcp, which do this by default at `ctx.info()`.',
          ),
          fix: msg(
            'check.undeclared-capability.python-logging-fix',
            'Your code is not at fault. If a host does not show the messages, log to stderr with `logging`.',
          ),
        });
      } else if (isUndeclared) {
        report({
          ...inMessage(placement, frame),
          group: used,
          message: isListing
            ? msg(
                'check.undeclared-capability.list',
                'The server has {capability, select, tools {tools} prompts {prompts} resources {resources} other {entries of an extension}}, but does not declare the `{capability}` capability. Hosts will not ask for them.',
                { capability: used },
              )
            : msg(
                'check.undeclared-capability.notification',
                'The server sent {method}, but does not declare the `{capability}` capability.',
                { method: message.method ?? '', capability: used },
              ),
          fix:
            used === 'logging'
              ? msg(
                  'check.undeclared-capability.logging-fix',
                  'Declare it, or log to stderr. Node: `{node}`. Python declares it when `logging/setLevel` has a handler.',
                  { node: 'capabilities: { logging: {} }' },
                )
              : msg(
                  'check.undeclared-capability.server-fix',
                  'Add `{json}` to `capabilities`. With an SDK, register tools, prompts and resources before the server starts.',
                  { json: isListing && !isCoreList(kind) ? `"extensions":{"${used}":{}}` : `"${used}":{}` },
                ),
        });
      }
      if (request && isUnwantedTask(message, request.message)) {
        report({
          ...inMessage(placement, frame, ['result']),
          group: 'client tasks',
          message: msg(
            'check.undeclared-capability.task',
            'The server answered with a task, but the client did not say that it accepts one.',
          ),
          fix: msg(
            'check.undeclared-capability.task-fix',
            'Return the result itself, unless the client declares the tasks extension or, before 2026-07-28, sends `task` in its params.',
          ),
        });
      }
      for (const serverRequest of serverRequestsIn(message)) {
        const stated = asObject(request?.message.params._meta)[META.clientCapabilities];
        const declared = stated ?? parsePlain(connection.client.capabilities ?? '');
        const missing = declared === undefined ? undefined : missingCapability(asObject(declared), serverRequest);
        if (!missing) continue;
        report({
          ...inMessage(placement, frame, serverRequest.path),
          group: `client ${missing}`,
          message: msg(
            'check.undeclared-capability.client',
            'The server asked for {method}, but the client did not declare `{capability}`.',
            { method: serverRequest.method, capability: missing },
          ),
          fix: msg(
            'check.undeclared-capability.client-fix',
            "Check the client's capabilities first, and do not send the request if this one is missing. Many hosts do not have it.",
          ),
        });
      }
    },
  }),
};

/** Whether the subscription asked for this notification. URIs are not compared: an update may name a sub-resource. */
function isAskedFor(method: string, filter: PlainObject | undefined): boolean {
  const capability = REQUIRED_SERVER_CAPABILITY.get(method);
  if (!filter || !capability) return true;
  return method.endsWith('/updated')
    ? asArray(filter.resourceSubscriptions).length > 0
    : filter[`${capability}ListChanged`] === true;
}

const unexpectedMessage: Rule = {
  id: 'unexpected-message',
  severity: 'error',
  summary: msg(
    'check.unexpected-message.summary',
    'In 2026-07-28: a request from the server, a log message nobody asked for, or a change that no subscription asked for.',
  ),
  source: spec('Message Patterns', 'basic/patterns', MODERN_REVISION),
  watch({ conversation: { connection }, report }) {
    let logsWereAsked = false;
    const acknowledged = new Set<unknown>();
    const filters = new Map<string | undefined, PlainObject>();
    return {
      connect() {
        logsWereAsked = false;
        acknowledged.clear();
        filters.clear();
      },
      clientMessage({ message }, { scope }) {
        if (message.method === 'subscriptions/listen')
          filters.set(`${scope} ${message.id}`, asObject(message.params.notifications));
        logsWereAsked ||= META.logLevel in asObject(message.params._meta);
      },
      serverMessage(placement, frame) {
        const { kind, method, params } = placement.message;
        if (!method || !isModern(connection.revision)) return;
        const name = quoted(method);
        const reportMessage = (group: string, message: Translatable, fix: Translatable) =>
          report({ ...inMessage(placement, frame), group, message, fix });
        const subscription = asObject(params._meta)[META.subscriptionId];
        if (kind === 'request') {
          const fix = msg(
            'check.unexpected-message.request-fix',
            'Return a result with `"resultType":"input_required"` and the request in `inputRequests`.',
          );
          reportMessage(
            'request',
            msg(
              'check.unexpected-message.request',
              'The server sent {name} as a request. In {revision}, a server must not send requests.',
              { name, revision: MODERN_REVISION },
            ),
            fix,
          );
        } else if (method === 'notifications/subscriptions/acknowledged') {
          acknowledged.add(subscription);
        } else if (method === 'notifications/message') {
          const fix = msg(
            'check.unexpected-message.log-fix',
            'Send log messages only for a request with `{key}` in its `_meta`, or log to stderr.',
            { key: META.logLevel },
          );
          if (!logsWereAsked)
            reportMessage(
              'log',
              msg('check.unexpected-message.log', 'The server sent {name}, but no request asked for log messages.', {
                name,
              }),
              fix,
            );
        } else if (
          REQUIRED_SERVER_CAPABILITY.has(method) &&
          (subscription === undefined || !acknowledged.has(subscription))
        ) {
          const fix = msg(
            'check.unexpected-message.subscription-fix',
            'Acknowledge a `subscriptions/listen` first, and put its id in `_meta` as `{key}`.',
            { key: META.subscriptionId },
          );
          reportMessage(
            'subscription',
            msg(
              'check.unexpected-message.subscription',
              'The server sent {name} outside an acknowledged subscription.',
              { name },
            ),
            fix,
          );
        } else if (!isAskedFor(method, filters.get(`${frame.scope} ${JSON.stringify(subscription)}`))) {
          reportMessage(
            'filter',
            msg(
              'check.unexpected-message.filter',
              'The server sent {name} to a subscription that did not ask for it.',
              { name },
            ),
            msg(
              'check.unexpected-message.filter-fix',
              'Send only the kinds that `notifications` names in `subscriptions/listen`.',
            ),
          );
        }
      },
    };
  },
};

const secretInForm: Rule = {
  id: 'secret-in-form',
  severity: 'warning',
  summary: msg(
    'check.secret-in-form.summary',
    'An elicitation form has a field whose name suggests a password or a key.',
  ),
  source: spec('Elicitation', 'client/elicitation#user-interaction-model'),
  watch: ({ report }) => ({
    serverMessage(placement, frame) {
      for (const { params, path } of serverRequestsIn(placement.message)) {
        for (const name of Object.keys(asObject(asObject(params.requestedSchema).properties))) {
          if (!SECRET.test(name.slice(-64))) continue;
          report({
            ...inMessage(placement, frame, [...path, 'params', 'requestedSchema', 'properties', name]),
            message: msg(
              'check.secret-in-form.message',
              'A form asks the user for {name}. A form must not ask for secrets, because the host can read the answer.',
              { name: quoted(name) },
            ),
            fix: msg(
              'check.secret-in-form.fix',
              'Send the user to your own web page with `"mode":"url"`, or read the secret from an environment variable.',
            ),
          });
        }
      }
    },
  }),
};

const KNOWN_MEMBERS = { tools: ['listChanged'], prompts: ['listChanged'], resources: ['listChanged', 'subscribe'] };

const unknownCapability: Rule = {
  id: 'unknown-capability',
  severity: 'hint',
  summary: msg('check.unknown-capability.summary', 'A capability has a member that MCP does not define.'),
  source: { title: verbatim('Java SDK'), url: 'https://github.com/CircleCI-Public/mcp-server-circleci/pull/143' },
  watch: ({ conversation: { connection }, report }) => ({
    ready({ seq }) {
      for (const [capability, known] of Object.entries(KNOWN_MEMBERS)) {
        const member = Object.keys(asObject(connection.serverCapabilities[capability])).find(
          (name) => !known.includes(name),
        );
        if (member === undefined) continue;
        report({
          seq: connection.server.seq ?? seq,
          message: msg(
            'check.unknown-capability.message',
            'The capability `{capability}` has the member {member}, which MCP does not define. Hosts on older versions of the Java SDK fail to connect.',
            { capability, member: quoted(member) },
          ),
          fix: msg('check.unknown-capability.fix', 'Remove it. To declare the capability, an empty object is enough.'),
        });
      }
    },
  }),
};

export const capabilityRules = [unknownCapability, undeclaredCapability, unexpectedMessage, secretInForm];
