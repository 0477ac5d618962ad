// Rules about the client. They judge only a tapped host: on a session of our own, sending bad input is the job.

import { formatDuration } from '@mcp-inspect/i18n/units';
import type { JsonPath } from '@mcp-inspect/json/path';
import { asString, isObject, parsePlain } from '@mcp-inspect/json/plain';
import { subjectOf } from '@mcp-inspect/protocol/message';
import { isRunMethod } from '@mcp-inspect/protocol/spec';
import type { Placement } from '@mcp-inspect/trace/log/exchanges';
import { inMessage } from '../places.ts';
import type { Frame, Rule, RuleContext, Watcher } from '../rule.ts';
import { spec } from '../sources.ts';
import { at, quoted } from '../wording.ts';

const ARGUMENTS = ['params', 'arguments'];
const MAX_VIOLATIONS = 5;
const CALLING_TOOLS = spec('Tools: Calling Tools', 'server/tools#calling-tools');

const isWrappedJson = (value: unknown) =>
  typeof value === 'string' && /^\s*[[{]/.test(value) && parsePlain(value) !== undefined;
const valueAt = (root: unknown, path: JsonPath) =>
  path.reduce((value, step) => (value as Record<string, unknown> | null | undefined)?.[step], root);

function judgeArguments({ conversation, report, ask }: RuleContext, placement: Placement, frame: Frame): void {
  const { message } = placement;
  const subject = { kind: 'tools', id: subjectOf(message) ?? '' } as const;
  const called = `The host called ${quoted(subject.id)}`;
  const { arguments: given = {} } = message.params;
  if (!isObject(given)) {
    const got = typeof given === 'string' ? 'a string' : given === null ? 'null' : 'something else';
    report({
      ...inMessage(placement, frame, ARGUMENTS),
      subject,
      group: 'not an object',
      severity: 'error',
      message: `${called} with ${got} as \`arguments\`, which must be an object. Servers built on an SDK refuse the call.`,
      fix: "The fault is the host's. If it is yours, parse the model's JSON before you send it, and send `{}` for none.",
    });
    return;
  }
  const tool = conversation.catalog.find('tools', subject.id);
  if (!tool) return;
  ask(
    { kind: 'output', key: 'inputSchema', tool: tool.text, text: message.text, path: ARGUMENTS },
    frame.seq,
    (issues) => {
      for (const issue of issues.slice(0, MAX_VIOLATIONS)) {
        const isWrapped = isWrappedJson(valueAt(given, issue.path));
        const where = at(['arguments', ...issue.path]);
        report({
          ...inMessage(placement, frame, [...ARGUMENTS, ...issue.path]),
          subject,
          group: `${subject.id}${isWrapped ? ' wrapped' : ''}`,
          message: isWrapped
            ? `${called} with JSON inside a string at ${where}. ${issue.message}`
            : `${called} with arguments that break its \`inputSchema\` at ${where}: ${issue.message}`,
          fix: isWrapped
            ? 'Accept the string too, and parse it. If the property is described by `$ref` or `anyOf`, which a host may not follow, give it a plain `type`.'
            : 'A model writes the arguments, and few hosts check them. Say in the description what is expected, and answer with `isError` and the reason, so that it can try again.',
        });
      }
    },
  );
}

const hostArguments: Rule = {
  id: 'host-arguments',
  severity: 'warning',
  summary: "A tapped host sends arguments that break the tool's `inputSchema`, or sends them as a string.",
  source: CALLING_TOOLS,
  watch: (context) => ({
    clientMessage(placement, frame) {
      const isCall = placement.message.kind === 'request' && placement.message.method === 'tools/call';
      if (isCall && context.conversation.connection.tapped) judgeArguments(context, placement, frame);
    },
  }),
};

function watchForAbandoning({ conversation: { rows, connection }, report }: RuleContext): Watcher {
  function judge(row: number, seq: number, how: string): void {
    // Whoever holds a frame has made the host wait.
    if (!connection.tapped || rows.interventions.has(row) || !isRunMethod(rows.method(row))) return;
    if (rows.ending(row)?.seq !== seq) return;
    const call = `${rows.method(row)} ${quoted(rows.name(row) ?? '')}`;
    report({
      seq,
      row,
      message: `The host gave up on ${call} after ${formatDuration(rows.durationMs(row) ?? 0)}. ${how}`,
      fix: "Unless the user stopped it, the host's timeout ran out. Report progress while it works, return at once and let a second call fetch the result, or raise the timeout in the host's config.",
    });
  }
  return {
    abandon({ seq, request, failure }) {
      if (failure.kind === 'cancelled') judge(rows.rowOf(request), seq, failure.message);
    },
    clientMessage({ message, row }, { seq }) {
      if (message.method !== 'notifications/cancelled') return;
      const reason = asString(message.params.reason);
      judge(row, seq, reason ? `It cancelled with the reason ${quoted(reason, 160)}.` : 'It cancelled with no reason.');
    },
  };
}

const hostAbandoned: Rule = {
  id: 'host-abandoned',
  severity: 'warning',
  summary: 'A tapped host cancels a call, hangs up on it or ends the session before the reply.',
  source: spec('Cancellation', 'basic/utilities/cancellation'),
  watch: watchForAbandoning,
};

export const tappedHostRules = [hostArguments, hostAbandoned];
