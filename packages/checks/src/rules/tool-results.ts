import { msg, sentences } from '@mcp-inspect/i18n';
import { asArray, asNumber, asObject, asString, isObject, type PlainObject } from '@mcp-inspect/json';
import { exceeded, HOST_LIMITS, sourceOf, withHostEffects } from '../host-limits.ts';
import { inMessage, toolResultOf } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { ADVICE, SDK, spec } from '../sources.ts';
import { quoted, quotedPath, SDK_REJECTS } from '../wording.ts';

const MAX_VIOLATIONS = 10;
const RAISED_LIMIT = { key: 'anthropic/maxResultSizeChars', max: 500_000 };

const outputSchemaMismatch: Rule = {
  id: 'output-schema-mismatch',
  severity: 'error',
  summary: msg(
    'check.output-schema-mismatch.summary',
    'A tool has an `outputSchema`, and its `structuredContent` is missing or does not match it.',
  ),
  source: spec('Tools: Output Schema', 'server/tools#output-schema'),
  watch: ({ conversation, report, runJob }) => ({
    reply(placement, frame) {
      const called = toolResultOf(conversation, placement);
      if (!called?.definition || !isObject(called.definition.value.outputSchema)) return;
      const { subject, result, definition } = called;
      const path = [...called.path, 'structuredContent'];
      const tool = quoted(subject.id);
      if (result.structuredContent === undefined) {
        report({
          ...inMessage(placement, frame, path),
          subject,
          group: 'missing',
          message: sentences(
            msg(
              'check.output-schema-mismatch.missing',
              'The tool {tool} has an `outputSchema`, but returned no `structuredContent`.',
              { tool },
            ),
            SDK_REJECTS,
          ),
          fix: msg(
            'check.output-schema-mismatch.missing-fix',
            'Return `structuredContent` together with `content`, or remove the `outputSchema`. For a failure, set `isError: true`.',
          ),
        });
        return;
      }
      const job = { kind: 'output', tool: definition.text, text: placement.message.text, path } as const;
      runJob(job, frame.seq, (issues) => {
        for (const { path: inner, message, lenient } of issues.slice(0, MAX_VIOLATIONS)) {
          report({
            ...inMessage(placement, frame, [...path, ...inner]),
            ...(lenient && { severity: 'warning', source: SDK }),
            subject,
            group: `${subject.id}${lenient ? ' format' : ''}`,
            message: sentences(
              msg(
                'check.output-schema-mismatch.mismatch',
                'The result of the tool {tool} does not match its `outputSchema` at {path}: {problem}',
                { tool, path: quotedPath(['structuredContent', ...inner]), problem: message },
              ),
              SDK_REJECTS,
            ),
            fix: lenient
              ? msg(
                  'check.output-schema-mismatch.format-fix',
                  'Write the value in that format. A date-time needs a time zone: in Python, `datetime.now(timezone.utc)`.',
                )
              : msg(
                  'check.output-schema-mismatch.mismatch-fix',
                  "Return a value that matches the schema, or change the schema. Python generates the schema from the function's return type.",
                ),
          });
        }
      });
    },
  }),
};

const emptyResult: Rule = {
  id: 'empty-result',
  severity: 'hint',
  summary: msg('check.empty-result.summary', 'A tool returns no content.'),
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
        message: msg(
          'check.empty-result.message',
          'The tool {tool} returned no content, so the model cannot know whether it worked.',
          { tool: quoted(called.subject.id) },
        ),
        fix: msg(
          'check.empty-result.fix',
          'Is a `return` missing? Python: return a value, because the model does not see what `print` writes. Node: `{node}`.',
          { node: 'return { content: [{ type: "text", text }] }' },
        ),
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

/** Four bytes per token is close enough for both English and Chinese, and needs no tokenizer. */
const roughTokens = (texts: string[]) => texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 4;

const largeResult: Rule = {
  id: 'large-result',
  severity: 'warning',
  summary: msg('check.large-result.summary', 'A tool returns more text than a host sends to the model.'),
  source: sourceOf([...HOST_LIMITS.resultTokens, ...HOST_LIMITS.resultCharacters]),
  watch: ({ conversation, report }) => ({
    reply(placement, frame) {
      if (placement.message.text.length < 20_000) return;
      const called = toolResultOf(conversation, placement);
      if (!called) return;
      const texts = textsOf(called.result);
      const characters = texts.reduce((sum, text) => sum + text.length, 0);
      const raised = asNumber(asObject(called.definition?.value._meta)[RAISED_LIMIT.key]) ?? 0;
      const tokens = characters <= Math.min(raised, RAISED_LIMIT.max) ? 0 : roughTokens(texts);
      const hosts = [
        ...exceeded(HOST_LIMITS.resultTokens, tokens),
        ...exceeded(HOST_LIMITS.resultCharacters, characters),
      ];
      if (hosts.length === 0) return;
      report({
        ...inMessage(placement, frame, [...called.path, 'content']),
        ...withHostEffects(
          msg('check.large-result.message', 'The tool {tool} returned {characters, number} characters of text.', {
            tool: quoted(called.subject.id),
            characters,
          }),
          hosts,
        ),
        subject: called.subject,
        fix: msg(
          'check.large-result.fix',
          'Return a page at a time, with `limit` and `cursor` parameters, or a summary with a `resource_link` to the rest.',
        ),
      });
    },
  }),
};

export const toolResultRules = [outputSchemaMismatch, emptyResult, largeResult];
