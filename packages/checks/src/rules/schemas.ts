import type { JsonPath } from '@mcp-inspect/json/path';
import { asArray, asObject, isObject, type PlainObject } from '@mcp-inspect/json/plain';
import { sliceAt } from '@mcp-inspect/json/slices';
import { isModern, LATEST_LEGACY_REVISION, MODERN_REVISION } from '@mcp-inspect/protocol/spec';
import { resolverOf, usablePattern } from '@mcp-inspect/schema/document';
import { headerAnnotations } from '@mcp-inspect/schema/header-annotations';
import { byHosts, HOST_LIMITS } from '../host-limits.ts';
import { eachTool, partsOf, type ToolUnderReview } from '../places.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { SDK, spec } from '../sources.ts';
import { at, quoted } from '../wording.ts';

type SchemaKey = 'inputSchema' | 'outputSchema';

const MAX_REFS = 200;
const LOSES_LIST = 'Hosts built on the TypeScript SDK 1.x reject the whole list, and so lose every tool.';
const ROOT_FIXES = {
  inputSchema:
    'Give it `"type":"object"`, with the parameters under `properties`. With no parameters, that alone will do.',
  outputSchema:
    'Put `"type":"object"` at its root. Python writes a root `$ref` for a model that contains itself: return it as a field of another model. Node: use `z.object(…)`.',
};

function checkRoot({ label, value, report }: ToolUnderReview, key: SchemaKey, modern: boolean): void {
  const schema = value[key];
  if (key === 'outputSchema' && (schema === undefined || (modern && isObject(schema)))) return;
  const { type, $ref, properties } = asObject(schema);
  if (type !== 'object') {
    const what = $ref ? 'is a `$ref` with no `"type":"object"`' : 'lacks `"type":"object"`';
    const fault = isObject(schema) ? `has an \`${key}\` whose root ${what}` : `has no object as its \`${key}\``;
    const fix = schema === null && key === 'outputSchema' ? 'Leave it out in place of null.' : ROOT_FIXES[key];
    report([key], { group: fix, message: `${label} ${fault}. ${LOSES_LIST}`, fix });
  }
  for (const [name, property] of Object.entries(asObject(properties))) {
    if (modern || typeof property !== 'boolean') continue;
    const path = [key, 'properties', name];
    const fix = 'Write `{}` in place of `true`, or leave the property out in place of `false`.';
    report(path, { group: 'boolean', message: `${label} has \`${property}\` at ${at(path)}. ${LOSES_LIST}`, fix });
  }
}

function checkReferences({ label, text, report }: ToolUnderReview, key: SchemaKey, schema: PlainObject): void {
  const refs = new Map<string, JsonPath>();
  for (const { schema: part, path } of partsOf(schema)) {
    // An inner `$id` changes what the references under it mean.
    if (part.$id !== undefined && path.length > 0) return;
    if (typeof part.$ref === 'string' && refs.size < MAX_REFS) refs.set(part.$ref, path);
  }
  const defined = new Set(Object.keys(asObject(schema.$defs)).map((name) => `#/$defs/${name}`));
  const doubtful = [...refs].filter(([ref]) => !defined.has(ref));
  if (doubtful.length === 0) return;
  const resolve = resolverOf(sliceAt(text, [key]) ?? '{}');
  const isAnchor = (ref: string) => partsOf(schema).some((part) => `#${part.schema.$anchor}` === ref);
  for (const [ref, path] of doubtful) {
    if (resolve(ref) !== undefined || isAnchor(ref)) continue;
    const isLocal = ref.startsWith('#');
    report([key, ...path, '$ref'], {
      group: isLocal ? 'dangling' : 'remote',
      severity: isLocal ? 'error' : 'warning',
      source: spec('$ref Resolution', 'basic#ref-resolution', MODERN_REVISION),
      message: `${label} refers to ${quoted(ref)}, ${isLocal ? `which is not in its \`${key}\`` : 'which no host may fetch'}.`,
      fix: "Copy the definition into this schema's `$defs`, and refer to it as `#/$defs/Name`. Each schema stands alone.",
    });
  }
}

/** The SDK compiles every output schema as the list arrives. It leaves input schemas alone. */
function checkPatterns({ label, report }: ToolUnderReview, schema: PlainObject): void {
  for (const {
    schema: { pattern },
    path,
  } of partsOf(schema)) {
    if (typeof pattern !== 'string' || usablePattern(pattern) === pattern) continue;
    report(['outputSchema', ...path, 'pattern'], {
      group: 'pattern',
      severity: 'warning',
      source: SDK,
      message: `${label} has the pattern ${quoted(pattern)} in its \`outputSchema\`, which JavaScript cannot compile. ${LOSES_LIST}`,
      fix: 'Leave out needless escapes such as `\\_`, and what only Python knows, such as `(?P<name>…)` and `\\Z`.',
    });
  }
}

function checkRequired({ label, input, report }: ToolUnderReview): void {
  if (['$ref', 'allOf', 'anyOf', 'oneOf', 'patternProperties'].some((keyword) => keyword in input)) return;
  for (const [index, name] of asArray(input.required).entries()) {
    if (typeof name !== 'string' || Object.hasOwn(asObject(input.properties), name)) continue;
    report(['inputSchema', 'required', index], {
      ...byHosts(`${label} requires ${quoted(name)}, but has no such property.`, HOST_LIMITS.requiredWithoutProperty),
      group: 'required',
      severity: 'warning',
      fix: 'Add it to `properties`, or correct the name.',
    });
  }
}

function checkDialect(tool: ToolUnderReview, key: SchemaKey, { ask, conversation }: RuleContext): void {
  const hasDefault = (conversation.connection.revision ?? '') >= LATEST_LEGACY_REVISION;
  ask({ kind: 'schema', text: tool.text, key, hasDefault }, tool.seq, (issues) => {
    for (const { path, message, lenient } of issues) {
      const fact = `${tool.label} has a schema in which ${at([key, ...path])} ${message}.`;
      const fix = /\brequired$/.test(path.join('.'))
        ? 'List the names of required properties in one array, beside `properties`: `"required":["name"]`.'
        : 'Write it as JSON Schema 2020-12: the types are string, number, integer, boolean, array, object and null, and a tuple uses `prefixItems`.';
      if (!lenient) tool.report([key, ...path], { group: fix, message: fact, fix });
      else if (key === 'inputSchema')
        tool.report([key, ...path], {
          ...byHosts(fact, HOST_LIMITS.notValid2020),
          group: 'dialect',
          severity: 'warning',
          fix,
        });
    }
  });
}

const invalidSchema: Rule = {
  id: 'invalid-schema',
  severity: 'error',
  summary: "A tool's schema is not valid JSON Schema, is no object at its root, or has a `$ref` that leads nowhere.",
  source: spec('Tools: Tool', 'server/tools#tool'),
  review: eachTool((tool, context) => {
    for (const key of ['inputSchema', 'outputSchema'] as const) {
      const schema = tool.value[key];
      checkRoot(tool, key, isModern(context.conversation.connection.revision));
      if (!isObject(schema)) continue;
      checkReferences(tool, key, schema);
      checkDialect(tool, key, context);
      if (key === 'outputSchema') checkPatterns(tool, schema);
    }
    checkRequired(tool);
  }),
};

const invalidHeaderAnnotation: Rule = {
  id: 'invalid-header-annotation',
  severity: 'error',
  summary: 'An `x-mcp-header` annotation breaks its constraints, so clients over HTTP must drop the tool.',
  source: spec('Tools: x-mcp-header', 'server/tools#x-mcp-header', MODERN_REVISION),
  review: eachTool(({ label, text, input, report }) => {
    if (!text.includes('x-mcp-header')) return;
    for (const { path, problem } of headerAnnotations(input)) {
      if (!problem) continue;
      report(['inputSchema', ...path], {
        message: `${label} has an \`x-mcp-header\` that ${problem}. Over HTTP, clients of ${MODERN_REVISION} must leave the tool out.`,
        fix: 'Give each a name of its own, of letters, digits and -, on a string, integer or boolean property outside any array, union or `$ref`.',
      });
    }
  }),
};

export const schemaRules = [invalidSchema, invalidHeaderAnnotation];
