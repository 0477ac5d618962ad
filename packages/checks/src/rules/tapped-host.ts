// Rules about the client. They apply only to a tapped host, because users of mcp-inspect send bad input on purpose.

import { formatDuration, msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asString, isObject, parsePlain } from '@mcp-inspect/json';
import { failureText, isRunMethod, subjectOf } from '@mcp-inspect/protocol';
import type { Placement } from '@mcp-inspect/trace';
import { inMessage } from '../locations.ts';
import type { Frame, Rule, RuleContext, Watcher } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted, quotedPath } from '../wording.ts';

const ARGUMENTS = ['params', 'arguments'];
const MAX_VIOLATIONS = 5;
const CALLING_TOOLS = spec('Tools: Calling Tools', 'server/tools#calling-tools');

const isWrappedJson = (value: unknown) =>
  typeof value === 'string' && /^\s*[[{]/.test(value) && parsePlain(value) !== undefined;
const valueAt = (root: unknown, path: JsonPath) =>
  path.reduce((value, step) => (value as Record<string, unknown> | null | undefined)?.[step], root);

function checkArguments({ conversation, report, runJob }: RuleContext, placement: Placement, frame: Frame): void {
  const { message } = placement;
  const subject = { kind: 'tools', id: subjectOf(message) ?? '' } as const;
  const name = quoted(subject.id);
  const { arguments: given = {} } = message.params;
  if (!isObject(given)) {
    const type = given === null ? 'null' : typeof given;
    report({
      ...inMessage(placement, frame, ARGUMENTS),
      subject,
      group: 'not an object',
      severity: 'error',
      message: msg(
        'check.host-arguments.not-an-object',
        'The host called {name} with {type, select, string {a string} null {null} other {a value of the wrong type}} as `arguments`, which must be an object. Servers built on an SDK refuse the call.',
        { name, type },
      ),
      fix: msg(
        'check.host-arguments.not-an-object-fix',
        "This is a bug in the host. If the host is yours, parse the model's JSON before you send it, and send `{json}` for no arguments.",
        { json: '{}' },
      ),
    });
    return;
  }
  const tool = conversation.catalog.find('tools', subject.id);
  if (!tool) return;
  runJob(
    { kind: 'output', key: 'inputSchema', tool: tool.text, text: message.text, path: ARGUMENTS },
    frame.seq,
    (issues) => {
      for (const issue of issues.slice(0, MAX_VIOLATIONS)) {
        const isWrapped = isWrappedJson(valueAt(given, issue.path));
        const path = quotedPath(['arguments', ...issue.path]);
        report({
          ...inMessage(placement, frame, [...ARGUMENTS, ...issue.path]),
          subject,
          group: `${subject.id}${isWrapped ? ' wrapped' : ''}`,
          message: isWrapped
            ? sentences(
                msg('check.host-arguments.json-string', 'The host called {name} with JSON inside a string at {path}.', {
                  name,
                  path,
                }),
                issue.message,
              )
            : msg(
                'check.host-arguments.mismatch',
                'The host called {name} with arguments that do not match its `inputSchema` at {path}: {problem}',
                { name, path, problem: issue.message },
              ),
          fix: isWrapped
            ? msg(
                'check.host-arguments.json-string-fix',
                'Accept the string too, and parse it. If the property uses `$ref` or `anyOf`, give it a plain `type`: some hosts do not read those keywords.',
              )
            : msg(
                'check.host-arguments.mismatch-fix',
                'A model writes the arguments, and few hosts check them. Describe the expected values in the description. Answer bad ones with `isError` and the reason, so that the model can try again.',
              ),
        });
      }
    },
  );
}

const hostArguments: Rule = {
  id: 'host-arguments',
  severity: 'warning',
  summary: msg(
    'check.host-arguments.summary',
    "A tapped host sends arguments that break the tool's `inputSchema`, or sends them as a string.",
  ),
  source: CALLING_TOOLS,
  watch: (context) => ({
    clientMessage(placement, frame) {
      const isCall = placement.message.kind === 'request' && placement.message.method === 'tools/call';
      if (isCall && context.conversation.connection.tapped) checkArguments(context, placement, frame);
    },
  }),
};

function watchAbandonedCalls({ conversation: { rows, connection }, report }: RuleContext): Watcher {
  function reportAbandoned(row: number, seq: number, how: Translatable): void {
    // A delay at a breakpoint is not the server's fault.
    if (!connection.tapped || rows.interventions.has(row) || !isRunMethod(rows.method(row))) return;
    if (rows.ending(row)?.seq !== seq) return;
    report({
      seq,
      row,
      message: sentences(
        msg('check.host-abandoned.message', 'The host stopped waiting for {method} {name} after {duration}.', {
          method: rows.method(row) ?? '',
          name: quoted(rows.name(row) ?? ''),
          duration: formatDuration(rows.durationMs(row) ?? 0),
        }),
        how,
      ),
      fix: msg(
        'check.host-abandoned.fix',
        "If the user did not stop the call, the host's timeout ended it. Report progress while the tool works, or return at once and let a second call fetch the result, or raise the timeout in the host's config.",
      ),
    });
  }
  return {
    abandon({ seq, request, failure }) {
      if (failure.kind === 'cancelled') reportAbandoned(rows.rowOf(request), seq, failureText(failure));
    },
    clientMessage({ message, row }, { seq }) {
      if (message.method !== 'notifications/cancelled') return;
      const reason = asString(message.params.reason);
      reportAbandoned(
        row,
        seq,
        reason
          ? msg('check.host-abandoned.reason', 'It cancelled with the reason {reason}.', {
              reason: quoted(reason, 160),
            })
          : msg('check.host-abandoned.no-reason', 'It cancelled without a reason.'),
      );
    },
  };
}

const hostAbandoned: Rule = {
  id: 'host-abandoned',
  severity: 'warning',
  summary: msg(
    'check.host-abandoned.summary',
    'A tapped host cancels a call, closes its connection or ends the session before the reply.',
  ),
  source: spec('Cancellation', 'basic/utilities/cancellation'),
  watch: watchAbandonedCalls,
};

export const tappedHostRules = [hostArguments, hostAbandoned];
