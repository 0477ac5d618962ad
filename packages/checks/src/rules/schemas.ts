import { msg, sentences, type Translatable } from '@mcp-inspect/i18n';
import type { JsonPath } from '@mcp-inspect/json';
import { asArray, asObject, isObject, type PlainObject, sliceAt } from '@mcp-inspect/json';
import { isModern, LATEST_LEGACY_REVISION, MODERN_REVISION } from '@mcp-inspect/protocol';
import { dialectOf, headerAnnotations, resolverOf, usablePattern } from '@mcp-inspect/schema';
import { HOST_LIMITS, withHostEffects } from '../host-limits.ts';
import { eachTool, subschemasOf, type ToolUnderReview } from '../locations.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { SDK, spec } from '../sources.ts';
import { quoted, quotedPath } from '../wording.ts';

type SchemaKey = 'inputSchema' | 'outputSchema';

const MAX_REFS = 200;
const SDK_REJECTS_LIST = msg(
  'check.invalid-schema.sdk-rejects-list',
  'Hosts built on the TypeScript SDK 1.x reject the whole list, so none of the tools can be used.',
);
const ROOT_FIXES = {
  inputSchema: msg(
    'check.invalid-schema.input-root-fix',
    'Give it `"type":"object"`, and put the parameters under `properties`. A tool with no parameters needs only the type.',
  ),
  outputSchema: msg(
    'check.invalid-schema.output-root-fix',
    'Put `"type":"object"` at its root. Python writes a root `$ref` for a model that contains itself, so return that model as a field of another model. Node: use `z.object(…)`.',
  ),
};

function checkRoot({ label, value, report }: ToolUnderReview, key: SchemaKey, modern: boolean): void {
  const schema = value[key];
  if (key === 'outputSchema' && (schema === undefined || (modern && isObject(schema)))) return;
  const { type, $ref, properties } = asObject(schema);
  if (type !== 'object') {
    const params = { tool: label, key };
    let problem: Translatable = msg(
      'check.invalid-schema.root-type',
      'The tool {tool} has an `{key}` whose root lacks `"type":"object"`.',
      params,
    );
    if ($ref)
      problem = msg(
        'check.invalid-schema.root-ref',
        'The tool {tool} has an `{key}` whose root is a `$ref` with no `"type":"object"`.',
        params,
      );
    if (!isObject(schema))
      problem = msg(
        'check.invalid-schema.not-an-object',
        'The `{key}` of the tool {tool} is missing or is not an object.',
        params,
      );
    const fix =
      schema === null && key === 'outputSchema'
        ? msg('check.invalid-schema.null-fix', 'Leave it out instead of sending null.')
        : ROOT_FIXES[key];
    report([key], { group: fix.code, message: sentences(problem, SDK_REJECTS_LIST), fix });
  }
  for (const [name, property] of Object.entries(asObject(properties))) {
    if (typeof property !== 'boolean' || (modern && key === 'outputSchema')) continue;
    const path = [key, 'properties', name];
    const fix = msg(
      'check.invalid-schema.boolean-fix',
      'Write `{json}` instead of `true`. Instead of `false`, leave the property out.',
      { json: '{}' },
    );
    const problem = msg('check.invalid-schema.boolean', 'The tool {tool} has `{value}` at {path}.', {
      tool: label,
      value: String(property),
      path: quotedPath(path),
    });
    // 2026-07-28 allows a boolean as the schema of a property.
    if (modern)
      report(path, {
        ...withHostEffects(problem, HOST_LIMITS.booleanProperty),
        group: 'boolean',
        severity: 'warning',
        fix,
      });
    else report(path, { group: 'boolean', message: sentences(problem, SDK_REJECTS_LIST), fix });
  }
}

function checkReferences({ label, text, report }: ToolUnderReview, key: SchemaKey, schema: PlainObject): void {
  const refs = new Map<string, JsonPath>();
  for (const { schema: part, path } of subschemasOf(schema)) {
    // An inner `$id` changes what the references under it mean.
    if (part.$id !== undefined && path.length > 0) return;
    if (typeof part.$ref === 'string' && refs.size < MAX_REFS) refs.set(part.$ref, path);
  }
  const defined = new Set(Object.keys(asObject(schema.$defs)).map((name) => `#/$defs/${name}`));
  const unresolved = [...refs].filter(([ref]) => !defined.has(ref));
  if (unresolved.length === 0) return;
  const resolve = resolverOf(sliceAt(text, [key]) ?? '{}');
  const isAnchor = (ref: string) => subschemasOf(schema).some((part) => `#${part.schema.$anchor}` === ref);
  for (const [ref, path] of unresolved) {
    if (resolve(ref) !== undefined || isAnchor(ref)) continue;
    const isLocal = ref.startsWith('#');
    report([key, ...path, '$ref'], {
      group: isLocal ? 'dangling' : 'remote',
      severity: isLocal ? 'error' : 'warning',
      source: spec('$ref Resolution', 'basic#ref-resolution', MODERN_REVISION),
      message: isLocal
        ? msg('check.invalid-schema.dangling-ref', 'The tool {tool} refers to {ref}, which is not in its `{key}`.', {
            tool: label,
            ref: quoted(ref),
            key,
          })
        : msg('check.invalid-schema.remote-ref', 'The tool {tool} refers to {ref}, which no host may fetch.', {
            tool: label,
            ref: quoted(ref),
          }),
      fix: msg(
        'check.invalid-schema.ref-fix',
        "Copy the definition into this schema's `$defs`, and refer to it as `#/$defs/Name`. Schemas cannot share definitions.",
      ),
    });
  }
}

/** The SDK compiles every output schema as the list arrives. It does not compile input schemas. */
function checkPatterns({ label, report }: ToolUnderReview, schema: PlainObject): void {
  for (const {
    schema: { pattern },
    path,
  } of subschemasOf(schema)) {
    if (typeof pattern !== 'string' || usablePattern(pattern) === pattern) continue;
    report(['outputSchema', ...path, 'pattern'], {
      group: 'pattern',
      severity: 'warning',
      source: SDK,
      message: sentences(
        msg(
          'check.invalid-schema.pattern',
          'The tool {tool} has the pattern {pattern} in its `outputSchema`, which JavaScript cannot compile.',
          { tool: label, pattern: quoted(pattern) },
        ),
        SDK_REJECTS_LIST,
      ),
      fix: msg(
        'check.invalid-schema.pattern-fix',
        'Remove unnecessary escapes such as `\\_`, and syntax that only Python has, such as `(?P<name>…)` and `\\Z`.',
      ),
    });
  }
}

function checkNullable({ label, report }: ToolUnderReview, schema: PlainObject): void {
  for (const { schema: part, path: inner } of subschemasOf(schema)) {
    if (part.nullable === undefined || part.type !== undefined) continue;
    const path = ['outputSchema', ...inner];
    report(path, {
      group: 'nullable',
      severity: 'warning',
      source: SDK,
      message: sentences(
        msg('check.invalid-schema.nullable', 'The tool {tool} has `nullable` with no `type` beside it at {path}.', {
          tool: label,
          path: quotedPath(path),
        }),
        SDK_REJECTS_LIST,
      ),
      fix: msg('check.invalid-schema.nullable-fix', 'Remove `nullable`. To allow null, add `{json}` to an `anyOf`.', {
        json: '{"type":"null"}',
      }),
    });
  }
}

function checkRequired({ label, input, report }: ToolUnderReview): void {
  if (['$ref', 'allOf', 'anyOf', 'oneOf', 'patternProperties'].some((keyword) => keyword in input)) return;
  for (const [index, name] of asArray(input.required).entries()) {
    if (typeof name !== 'string' || Object.hasOwn(asObject(input.properties), name)) continue;
    report(['inputSchema', 'required', index], {
      ...withHostEffects(
        msg('check.invalid-schema.required', 'The tool {tool} requires {name}, but has no such property.', {
          tool: label,
          name: quoted(name),
        }),
        HOST_LIMITS.requiredWithoutProperty,
      ),
      group: 'required',
      severity: 'warning',
      fix: msg('check.invalid-schema.required-fix', 'Add it to `properties`, or correct the name.'),
    });
  }
}

/** The TypeScript SDK compiles every output schema, and knows draft-06 and later. */
function checkOutputDialect(tool: ToolUnderReview, { $schema }: PlainObject): void {
  if (typeof $schema !== 'string' || (dialectOf($schema) ?? 0) >= 6) return;
  tool.report(['outputSchema', '$schema'], {
    group: 'output-dialect',
    severity: 'warning',
    source: SDK,
    message: msg(
      'check.invalid-schema.output-dialect',
      'The `outputSchema` of the tool {tool} declares the dialect {dialect}. A host built on the TypeScript SDK 2 refuses to call such a tool.',
      { tool: tool.label, dialect: quoted($schema, 100) },
    ),
    fix: msg(
      'check.invalid-schema.output-dialect-fix',
      'Write the schema as JSON Schema 2020-12, and remove `$schema`.',
    ),
  });
}

export const schemaFix = (path: JsonPath) =>
  /\brequired$/.test(path.join('.'))
    ? msg(
        'check.invalid-schema.required-list-fix',
        'List the names of required properties in one array, beside `properties`: `"required":["name"]`.',
      )
    : msg(
        'check.invalid-schema.dialect-fix',
        'Write it as JSON Schema 2020-12. The types are string, number, integer, boolean, array, object and null. A tuple uses `prefixItems`.',
      );

function checkDialect(tool: ToolUnderReview, key: SchemaKey, { runJob, conversation }: RuleContext): void {
  const defaultsTo2020 = (conversation.connection.revision ?? '') >= LATEST_LEGACY_REVISION;
  runJob({ kind: 'schema', text: tool.text, key, defaultsTo2020 }, tool.seq, (issues) => {
    for (const { path, message, lenient } of issues) {
      const problem = sentences(
        msg('check.invalid-schema.message', 'The tool {tool} has a problem in its schema.', { tool: tool.label }),
        message,
      );
      const fix = schemaFix(path);
      if (!lenient) tool.report([key, ...path], { group: fix.code, message: problem, fix });
      else if (key === 'inputSchema')
        tool.report([key, ...path], {
          ...withHostEffects(problem, HOST_LIMITS.notValid2020),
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
  summary: msg(
    'check.invalid-schema.summary',
    "A tool's schema is not valid JSON Schema, is not an object at its root, or has a broken `$ref`.",
  ),
  source: spec('Tools: Tool', 'server/tools#tool'),
  review: eachTool((tool, context) => {
    for (const key of ['inputSchema', 'outputSchema'] as const) {
      const schema = tool.value[key];
      checkRoot(tool, key, isModern(context.conversation.connection.revision));
      if (!isObject(schema)) continue;
      checkReferences(tool, key, schema);
      checkDialect(tool, key, context);
      if (key === 'inputSchema') continue;
      checkOutputDialect(tool, schema);
      checkPatterns(tool, schema);
      checkNullable(tool, schema);
    }
    checkRequired(tool);
  }),
};

const invalidHeaderAnnotation: Rule = {
  id: 'invalid-header-annotation',
  severity: 'error',
  summary: msg(
    'check.invalid-header-annotation.summary',
    'An `x-mcp-header` annotation breaks its constraints, so clients over HTTP must drop the tool.',
  ),
  source: spec('Tools: x-mcp-header', 'server/tools#x-mcp-header', MODERN_REVISION),
  review: eachTool(({ label, text, input, report }, { conversation }) => {
    if (!text.includes('x-mcp-header')) return;
    for (const { path, problem } of headerAnnotations(input)) {
      if (!problem) continue;
      report(['inputSchema', ...path], {
        // Older revisions do not know the annotation.
        severity: isModern(conversation.connection.revision) ? 'error' : 'hint',
        message: sentences(
          msg('check.invalid-header-annotation.message', 'The tool {tool} has an invalid `x-mcp-header`. {problem}', {
            tool: label,
            problem,
          }),
          msg('check.invalid-header-annotation.effect', 'Over HTTP, clients of {revision} must leave the tool out.', {
            revision: MODERN_REVISION,
          }),
        ),
        fix: msg(
          'check.invalid-header-annotation.fix',
          'Give each header a unique name of letters, digits and -. Put it on a string, integer or boolean property that is not inside an array, a union or a `$ref`.',
        ),
      });
    }
  }),
};

export const schemaRules = [invalidSchema, invalidHeaderAnnotation];
