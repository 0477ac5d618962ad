import { formatCount } from '@mcp-inspect/i18n/units';
import { asArray, asNumber, asObject, asString, isObject, type PlainObject } from '@mcp-inspect/json/plain';
import { byHosts, exceeded, HOST_LIMITS, sourceOf } from '../host-limits.ts';
import { inMessage, toolResultOf } from '../places.ts';
import type { Rule } from '../rule.ts';
import { ADVICE, SDK, spec } from '../sources.ts';
import { at, quoted, SDK_REJECTS } from '../wording.ts';

const MAX_VIOLATIONS = 10;
const RAISED_LIMIT = { key: 'anthropic/maxResultSizeChars', most: 500_000 };

const outputSchemaMismatch: Rule = {
  id: 'output-schema-mismatch',
  severity: 'error',
  summary: 'A tool has an `outputSchema`, and its `structuredContent` is missing or breaks it.',
  source: spec('Tools: Output Schema', 'server/tools#output-schema'),
  watch: ({ conversation, report, ask }) => ({
    reply(placement, frame) {
      const called = toolResultOf(conversation, placement);
      if (!called?.definition || !isObject(called.definition.value.outputSchema)) return;
      const { subject, result, definition } = called;
      const path = [...called.path, 'structuredContent'];
      const tool = `The tool ${quoted(subject.id)}`;
      if (result.structuredContent === undefined) {
        report({
          ...inMessage(placement, frame, path),
          subject,
          group: 'missing',
          message: `${tool} has an \`outputSchema\`, but returned no \`structuredContent\`. ${SDK_REJECTS}`,
          fix: 'Return `structuredContent` beside `content`, or take the `outputSchema` away. For a failure, set `isError: true`.',
        });
        return;
      }
      const job = { kind: 'output', tool: definition.text, text: placement.message.text, path } as const;
      ask(job, frame.seq, (issues) => {
        for (const { path: inner, message, lenient } of issues.slice(0, MAX_VIOLATIONS)) {
          report({
            ...inMessage(placement, frame, [...path, ...inner]),
            ...(lenient && { severity: 'warning', source: SDK }),
            subject,
            group: `${subject.id}${lenient ? ' format' : ''}`,
            message: `${tool} broke its \`outputSchema\` at ${at(['structuredContent', ...inner])}: ${message} ${SDK_REJECTS}`,
            fix: lenient
              ? 'Write the value in that format. A date-time needs a time zone: in Python, `datetime.now(timezone.utc)`.'
              : "Return what the schema says, or change the schema. Python makes it from the function's return type.",
          });
        }
      });
    },
  }),
};

const emptyResult: Rule = {
  id: 'empty-result',
  severity: 'hint',
  summary: 'A tool returns no content.',
  source: ADVICE,
  watch: ({ conversation, report }) => ({
    reply(placement, frame) {
      if (asArray(asObject(placement.message.result).content).length > 0) return;
      const called = toolResultOf(conversation, placement);
      if (!called || asArray(called.result.content).length > 0) return;
      const { structuredContent = null } = called.result;
      // Python wraps a function's None as {"result": null}.
      const wrapped = Object.entries(asObject(structuredContent));
      if (structuredContent !== null && !(wrapped.length === 1 && wrapped[0]?.[1] === null)) return;
      report({
        ...inMessage(placement, frame, called.path),
        subject: called.subject,
        message: `The tool ${quoted(called.subject.id)} returned no content, so the model cannot tell whether it worked.`,
        fix: 'Is a `return` missing? Python: return a value; `print` does not reach the model. Node: `return { content: [{ type: "text", text }] }`.',
      });
    },
  }),
};

function textsOf(result: PlainObject): string[] {
  return asArray(result.content).flatMap((block) => {
    const { text, resource } = asObject(block);
    return asString(text) ?? asString(asObject(resource).text) ?? [];
  });
}

/** Four bytes to a token is near enough for English and Chinese alike, and needs no tokenizer. */
const roughTokens = (texts: string[]) => texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 4;

const largeResult: Rule = {
  id: 'large-result',
  severity: 'warning',
  summary: 'A tool returns more text than a host passes on.',
  source: sourceOf([...HOST_LIMITS.resultTokens, ...HOST_LIMITS.resultCharacters]),
  watch: ({ conversation, report }) => ({
    reply(placement, frame) {
      if (placement.message.text.length < 20_000) return;
      const called = toolResultOf(conversation, placement);
      if (!called) return;
      const texts = textsOf(called.result);
      const characters = texts.reduce((sum, text) => sum + text.length, 0);
      const raised = asNumber(asObject(called.definition?.value._meta)[RAISED_LIMIT.key]) ?? 0;
      const tokens = characters <= Math.min(raised, RAISED_LIMIT.most) ? 0 : roughTokens(texts);
      const hosts = [
        ...exceeded(HOST_LIMITS.resultTokens, tokens),
        ...exceeded(HOST_LIMITS.resultCharacters, characters),
      ];
      if (hosts.length === 0) return;
      report({
        ...inMessage(placement, frame, [...called.path, 'content']),
        ...byHosts(
          `The tool ${quoted(called.subject.id)} returned ${formatCount(characters)} characters of text.`,
          hosts,
        ),
        subject: called.subject,
        fix: 'Return a page at a time, with `limit` and `cursor` parameters, or a summary with a `resource_link` to the rest.',
      });
    },
  }),
};

export const toolResultRules = [outputSchemaMismatch, emptyResult, largeResult];
