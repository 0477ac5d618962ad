import { msg } from '@mcp-inspect/i18n';
import { asObject, type JsonPath } from '@mcp-inspect/json';
import { sourceOf, withHostEffects } from '../host-limits.ts';
import { eachTool, subschemasOf, type ToolUnderReview } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { INPUT_LIMITS, OUTPUT_LIMITS, PATTERN_LIMITS, type SchemaLimit, toPattern } from '../schema-limits.ts';
import { quotedPath } from '../wording.ts';

function applyLimits<Part>(limits: SchemaLimit<Part>[], part: Part, tool: ToolUnderReview, path: JsonPath): void {
  for (const { matches, problem, hosts, severity, fix } of limits) {
    if (!matches(part)) continue;
    const message = problem({ tool: tool.label, path: quotedPath(path) });
    tool.report(path, { ...withHostEffects(message, hosts), group: fix.code, severity, fix });
  }
}

const unsupportedPattern: Rule = {
  id: 'unsupported-pattern',
  severity: 'warning',
  summary: msg(
    'check.unsupported-pattern.summary',
    'A `pattern` in an `inputSchema` has syntax that a model API refuses, such as lookaround or `\\p`.',
  ),
  source: sourceOf(PATTERN_LIMITS.flatMap(({ hosts }) => hosts)),
  review: eachTool((tool) => {
    for (const { schema, path } of subschemasOf(tool.input)) {
      if (typeof schema.pattern !== 'string') continue;
      applyLimits(PATTERN_LIMITS, toPattern(schema.pattern), tool, ['inputSchema', ...path, 'pattern']);
    }
  }),
};

const unsupportedSchema: Rule = {
  id: 'unsupported-schema',
  severity: 'warning',
  summary: msg(
    'check.unsupported-schema.summary',
    'A schema is valid, but a model API or a host refuses a part of it, such as an `enum` of numbers.',
  ),
  source: sourceOf([...INPUT_LIMITS, ...OUTPUT_LIMITS].flatMap(({ hosts }) => hosts)),
  review: eachTool((tool) => {
    for (const part of subschemasOf(tool.input)) applyLimits(INPUT_LIMITS, part, tool, ['inputSchema', ...part.path]);
    for (const part of subschemasOf(asObject(tool.value.outputSchema)))
      applyLimits(OUTPUT_LIMITS, part, tool, ['outputSchema', ...part.path]);
  }),
};

export const unsupportedSchemaRules = [unsupportedPattern, unsupportedSchema];
