// Failed tool calls where the model sees a different error from the one that the tool reported.
import { msg } from '@mcp-inspect/i18n';
import { asObject, asString, isObject } from '@mcp-inspect/json';
import { isOutputValidationError } from '@mcp-inspect/protocol';
import { eachToolResult, inMessage, textBlocksOf } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { SDK } from '../sources.ts';
import { quoted, quotedPath } from '../wording.ts';

const rejectedResult: Rule = {
  id: 'rejected-result',
  severity: 'error',
  summary: msg('check.rejected-result.summary', "The server's own SDK refuses what a tool returned."),
  source: SDK,
  watch: ({ conversation: { rows }, report }) => ({
    reply(placement, frame) {
      const { message, row, verdict } = placement;
      if (!['error', 'tool error'].includes(verdict.status) || rows.method(row) !== 'tools/call') return;
      const errorMessage = asString(asObject(message.error).message) ?? textBlocksOf(asObject(message.result))[0] ?? '';
      if (!isOutputValidationError(errorMessage)) return;
      const id = rows.name(row) ?? '';
      report({
        ...inMessage(placement, frame),
        subject: { kind: 'tools', id },
        group: id,
        message: msg(
          'check.rejected-result.message',
          "The tool {tool} ran, but the server's SDK refused what it returned, and sent this error instead: {error}",
          { tool: quoted(id), error: quoted(errorMessage.replace(/\s+/g, ' '), 300) },
        ),
        fix: /base64/i.test(errorMessage)
          ? msg('check.rejected-result.base64-fix', 'Put only base64 in `data` or `blob`, with no `data:` prefix.')
          : msg(
              'check.rejected-result.fix',
              "Correct the part of the tool's return value that the error names. A tool with an `outputSchema` must return `structuredContent` that matches it.",
            ),
      });
    },
  }),
};

const hiddenToolError: Rule = {
  id: 'hidden-tool-error',
  severity: 'warning',
  summary: msg(
    'check.hidden-tool-error.summary',
    "A result with `isError` has `structuredContent` that does not match the tool's `outputSchema`.",
  ),
  source: SDK,
  watch: eachToolResult(({ subject, result, path, label, text, seq, report }, { conversation, runJob }) => {
    const tool = conversation.catalog.find('tools', subject.id);
    if (!tool || !isObject(tool.value.outputSchema) || !isObject(result.structuredContent)) return;
    runJob({ kind: 'output', tool: tool.text, text, path: [...path, 'structuredContent'] }, seq, ([issue]) => {
      const inner = ['structuredContent', ...(issue?.path ?? [])];
      report(inner, {
        group: subject.id,
        message: msg(
          'check.hidden-tool-error.message',
          "The tool {tool} failed, and its result does not match its `outputSchema` at {path}. Hosts built on the TypeScript SDK 1.x check failed results too, and show that mismatch instead of the tool's error.",
          { tool: label, path: quotedPath(inner) },
        ),
        fix: msg('check.hidden-tool-error.fix', 'Leave out `structuredContent` when `isError` is true.'),
      });
    });
  }, 'tool error'),
};

export const failedCallRules = [rejectedResult, hiddenToolError];
