import { formatBytes, msg, sentences } from '@mcp-inspect/i18n';
import { asArray, asNumber, asObject, asString, isObject, type PlainObject } from '@mcp-inspect/json';
import { subschemas } from '@mcp-inspect/schema';
import type { CatalogEntry } from '@mcp-inspect/trace';
import { HOST_LIMITS, limitsExceededBy, sourceOf, withHostEffects } from '../host-limits.ts';
import { eachToolResult } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { ADVICE, SDK, spec } from '../sources.ts';
import { quotedPath, SDK_REJECTS } from '../wording.ts';

const MAX_VIOLATIONS = 10;
const SIZE_LIMIT_OVERRIDE = { key: 'anthropic/maxResultSizeChars', max: 500_000 };

const sdkDefinitionCache = new WeakMap<CatalogEntry, string>();

/** The tool as the TypeScript SDK reads it: its validator also knows `nullable`, which is OpenAPI's keyword. */
function asSdkReadsIt(definition: CatalogEntry): string {
  if (!definition.text.includes('nullable')) return definition.text;
  let text = sdkDefinitionCache.get(definition);
  if (text === undefined) {
    const outputSchema = structuredClone(definition.value.outputSchema);
    const nullable = subschemas(outputSchema).filter(({ schema }) => schema.nullable === true && schema.type);
    for (const { schema } of nullable) schema.type = [...new Set([schema.type, 'null'].flat())];
    text = nullable.length > 0 ? JSON.stringify({ outputSchema }) : definition.text;
    sdkDefinitionCache.set(definition, text);
  }
  return text;
}

const outputSchemaMismatch: Rule = {
  id: 'output-schema-mismatch',
  severity: 'error',
  summary: msg(
    'check.output-schema-mismatch.summary',
    'A tool has an `outputSchema`, and its `structuredContent` is missing or does not match it.',
  ),
  source: spec('Tools: Output Schema', 'server/tools#output-schema'),
  watch: eachToolResult(({ subject, result, path, label: tool, text, seq, report }, { conversation, runJob }) => {
    const definition = conversation.catalog.find('tools', subject.id);
    if (!definition || !isObject(definition.value.outputSchema)) return;
    if (result.structuredContent === undefined) {
      report(['structuredContent'], {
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
    const job = { kind: 'output' as const, tool: asSdkReadsIt(definition), text, path: [...path, 'structuredContent'] };
    let sdkRejects = false;
    runJob(job, seq, (issues) => {
      sdkRejects = true;
      for (const { path: inner, message, lenient } of issues.slice(0, MAX_VIOLATIONS)) {
        report(['structuredContent', ...inner], {
          ...(lenient && { severity: 'warning', source: SDK }),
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
    if (job.tool === definition.text) return;
    // Jobs finish in order, so `sdkRejects` is up to date when this callback runs.
    runJob({ ...job, tool: definition.text }, seq, ([issue]) => {
      if (sdkRejects) return;
      const inner = ['structuredContent', ...(issue?.path ?? [])];
      report(inner, {
        severity: 'warning',
        group: 'nullable',
        message: msg(
          'check.output-schema-mismatch.nullable',
          'The tool {tool} returned null at {path}, which only `nullable` allows. That keyword is not JSON Schema. The TypeScript SDK accepts the result, but the Python SDK rejects it.',
          { tool, path: quotedPath(inner) },
        ),
        fix: msg(
          'check.output-schema-mismatch.nullable-fix',
          'Add null to the type, as in `"type":["string","null"]`.',
        ),
      });
    });
  }),
};

const emptyResult: Rule = {
  id: 'empty-result',
  severity: 'hint',
  summary: msg('check.empty-result.summary', 'A tool returns no content, or only empty text.'),
  source: ADVICE,
  watch: eachToolResult(({ result, label, report }) => {
    // `invalid-result` reports a missing `content`.
    if (!Array.isArray(result.content) || result.content.some((block) => asObject(block).text !== '')) return;
    const { structuredContent = null } = result;
    // Python wraps a function's None as {"result": null}.
    const wrapped = Object.entries(asObject(structuredContent));
    if (structuredContent !== null && !(wrapped.length === 1 && wrapped[0]?.[1] === null)) return;
    report([], {
      message: msg(
        'check.empty-result.message',
        'The tool {tool} returned no content, so the model cannot know whether it worked.',
        { tool: label },
      ),
      fix: msg(
        'check.empty-result.fix',
        'Is a `return` missing? Python: return a value, because the model does not see what `print` writes. Node: `{node}`.',
        { node: 'return { content: [{ type: "text", text }] }' },
      ),
    });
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
  summary: msg('check.large-result.summary', 'A tool returns more text or data than a host sends to the model.'),
  source: sourceOf([...HOST_LIMITS.resultTokens, ...HOST_LIMITS.resultCharacters, ...HOST_LIMITS.resultBytes]),
  watch: eachToolResult(({ subject, result, label: tool, text, report }, { conversation }) => {
    if (text.length < 20_000) return;
    const texts = textsOf(result);
    const characters = texts.reduce((sum, each) => sum + each.length, 0);
    const { _meta } = conversation.catalog.find('tools', subject.id)?.value ?? {};
    const raised = asNumber(asObject(_meta)[SIZE_LIMIT_OVERRIDE.key]) ?? 0;
    const tokens = characters <= Math.min(raised, SIZE_LIMIT_OVERRIDE.max) ? 0 : roughTokens(texts);
    const hosts = [
      ...limitsExceededBy(HOST_LIMITS.resultTokens, tokens),
      ...limitsExceededBy(HOST_LIMITS.resultCharacters, characters),
    ];
    if (hosts.length > 0) {
      report(['content'], {
        ...withHostEffects(
          msg('check.large-result.message', 'The tool {tool} returned {characters, number} characters of text.', {
            tool,
            characters,
          }),
          hosts,
        ),
        fix: msg(
          'check.large-result.fix',
          'Return a page at a time, with `limit` and `cursor` parameters, or a summary with a `resource_link` to the rest.',
        ),
      });
      return;
    }
    const refusingHosts = limitsExceededBy(HOST_LIMITS.resultBytes, text.length);
    if (refusingHosts.length === 0) return;
    const size = formatBytes(Buffer.byteLength(text));
    report([], {
      ...withHostEffects(
        msg('check.large-result.bytes', 'The tool {tool} returned a result of {size}.', { tool, size }),
        refusingHosts,
      ),
      group: 'bytes',
      fix: msg(
        'check.large-result.bytes-fix',
        'Scale images down or use JPEG. Save other data to a file, and return its address.',
      ),
    });
  }),
};

export const toolResultRules = [outputSchemaMismatch, emptyResult, largeResult];
