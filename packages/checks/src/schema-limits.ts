// Valid JSON Schema that a model API or a host refuses. Add a row for each new case.
// A row is a hint if an SDK or the specification leads authors to write such a schema, or if only some builds refuse it.
import { msg, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asNumber, asString, isObject, type JsonPath, type PlainObject } from '@mcp-inspect/json';
import { type Subschema, usablePattern } from '@mcp-inspect/schema';
import type { Severity } from './finding.ts';
import { type HostLimit, reportedLimits } from './host-limits.ts';

export interface SchemaLimit<Part> {
  severity: Severity;
  hosts: HostLimit[];
  matches(part: Part): boolean;
  problem(where: { tool: string; path: string }): Translatable;
  fix: Translatable;
}

export interface Pattern {
  source: string;
  /** Its escapes, character classes and lookaround openers. */
  tokens: string[];
}

const LLAMA_MAX_REPETITIONS = 1999;
const TYPING_KEYWORDS = ['type', '$ref', 'anyOf', 'oneOf', 'allOf'];

/** Splits a pattern into tokens without parsing it: a JavaScript regex parser would reject Python's syntax. */
export const toPattern = (source: string): Pattern => ({
  source,
  tokens: source.match(/\\.|\[(?:\\.|[^\]\\])*\]?|\(\?<?[=!]/gs) ?? [],
});

const hasEscape = ({ source }: Pattern, letters: string) =>
  (source.match(/\\./gs) ?? []).some((sequence) => letters.includes(sequence.charAt(1)));
const hasInnerBracket = (token: string) => token.startsWith('[') && /.\[(?!:)/s.test(token.replace(/\\./gs, '_'));
const refersToSubschema = ({ $ref }: PlainObject) => /^#\/.+\//.test(asString($ref) ?? '');
const isProperty = (path: JsonPath) => path.at(-2) === 'properties';

export const PATTERN_LIMITS: SchemaLimit<Pattern>[] = [
  {
    severity: 'warning',
    hosts: [
      ...reportedLimits(['OpenAI API', 'Azure OpenAI'], 'failsRequest', '2026-09', 'cline/cline/pull/14019'),
      ...reportedLimits(['llama.cpp'], 'failsRequest', '2026-08', 'codefuturist/email-mcp/pull/72'),
    ],
    matches: ({ tokens }) => tokens.some((token) => token.startsWith('(')),
    problem: (where) =>
      msg(
        'check.pattern.lookaround',
        'The tool {tool} has a pattern with lookaround, such as `(?!`, at {path}.',
        where,
      ),
    fix: msg(
      'check.pattern.lookaround-fix',
      'Remove the pattern, and check the value in your code. Zod 4 writes one for `z.email()`: use `{zod}` instead.',
      { zod: 'z.email({ pattern: z.regexes.html5Email })' },
    ),
  },
  {
    severity: 'warning',
    hosts: reportedLimits(['OpenAI API', 'Vertex AI'], 'failsRequest', '2026-07', 'langfuse/langfuse/issues/14770'),
    matches: (pattern) => hasEscape(pattern, 'pP'),
    problem: (where) =>
      msg('check.pattern.property', 'The tool {tool} has a pattern with a Unicode class, `\\p`, at {path}.', where),
    fix: msg('check.pattern.property-fix', 'Remove the pattern, and check the value in your code.'),
  },
  {
    severity: 'warning',
    hosts: reportedLimits(['DeepSeek API'], 'failsRequest', '2026-09', 'NangoHQ/nango/issues/7547'),
    matches: ({ tokens }) => tokens.some(hasInnerBracket),
    problem: (where) =>
      msg('check.pattern.bracket', 'The tool {tool} has a pattern with a bare `[` inside `[…]` at {path}.', where),
    fix: msg('check.pattern.bracket-fix', 'Write the inner bracket as `\\[`.'),
  },
  {
    severity: 'warning',
    hosts: reportedLimits(['DeepSeek API'], 'failsRequest', '2026-09', 'zed-industries/zed/issues/64386'),
    matches: (pattern) => hasEscape(pattern, '0'),
    problem: (where) => msg('check.pattern.nul', 'The tool {tool} has a pattern with `\\0` at {path}.', where),
    fix: msg('check.pattern.nul-fix', 'Write `\\x00` instead.'),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['LangChain.js'], 'failsCalls', '2026-08', 'langchain-ai/langchainjs/issues/11351'),
    matches: ({ source }) => usablePattern(source) !== source,
    problem: (where) =>
      msg('check.pattern.syntax', 'The tool {tool} has a pattern that JavaScript cannot compile at {path}.', where),
    fix: msg(
      'check.pattern.syntax-fix',
      'Remove unnecessary escapes such as `\\:`, and syntax that only Python has, such as `(?P<name>…)` and `\\Z`.',
    ),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['llama.cpp'], 'someBuildsFail', '2026-07', 'containers/kubernetes-mcp-server/issues/758'),
    matches: ({ source }) => !source.startsWith('^') || !source.endsWith('$'),
    problem: (where) =>
      msg('check.pattern.anchors', 'The tool {tool} has a pattern that is not between `^` and `$` at {path}.', where),
    fix: msg('check.pattern.anchors-fix', 'Write a pattern for the whole value, with `^` first and `$` last.'),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['llama.cpp'], 'someBuildsFail', '2026-08', 'ggml-org/llama.cpp/issues/27580'),
    matches: (pattern) => hasEscape(pattern, 'dDwWsSb'),
    problem: (where) =>
      msg('check.pattern.shorthand', 'The tool {tool} has a pattern with a shorthand such as `\\d` at {path}.', where),
    fix: msg('check.pattern.shorthand-fix', 'Write `[0-9]` for `\\d`, and `[A-Za-z0-9_]` for `\\w`.'),
  },
];

export const INPUT_LIMITS: SchemaLimit<Subschema>[] = [
  {
    severity: 'warning',
    hosts: reportedLimits(['Gemini API'], 'failsUnlessRewritten', '2026-01', 'router-for-me/CLIProxyAPI/issues/1075'),
    matches: ({ schema }) => asArray(schema.enum).some((value) => value !== null && typeof value !== 'string'),
    problem: (where) =>
      msg('check.schema.enum-type', 'The tool {tool} has an `enum` whose values are not strings at {path}.', where),
    fix: msg('check.schema.enum-type-fix', 'Use strings as the values. For numbers, use `minimum` and `maximum`.'),
  },
  {
    severity: 'warning',
    hosts: reportedLimits(['Gemini API'], 'failsUnlessRewritten', '2026-04', 'sbroenne/mcp-server-excel/issues/607'),
    matches: ({ schema }) => asArray(schema.enum).includes(''),
    problem: (where) =>
      msg('check.schema.enum-empty', 'The tool {tool} has an `enum` with an empty string at {path}.', where),
    fix: msg('check.schema.enum-empty-fix', 'Remove the empty string, and make the parameter optional.'),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['OpenAI API'], 'failsUnlessRewritten', '2026-05', 'openai/openai-agents-python/issues/449'),
    matches: ({ schema, path }) => path.length === 0 && schema.type === 'object' && !('properties' in schema),
    problem: (where) => msg('check.schema.no-properties', 'The tool {tool} has no `properties` in {path}.', where),
    fix: msg('check.schema.no-properties-fix', 'Add `{json}`, even if the tool has no parameters.', {
      json: '"properties":{}',
    }),
  },
  {
    severity: 'hint',
    hosts: [
      ...reportedLimits(['Gemini API'], 'failsUnlessRewritten', '2025-04', 'nanbingxyz/5ire/issues/218'),
      ...reportedLimits(['Cursor'], 'someBuildsFailCalls', '2025-11', 'cursor/cursor/issues/3778'),
    ],
    matches: ({ schema }) => Array.isArray(schema.type),
    problem: (where) => msg('check.schema.type-list', 'The tool {tool} has a list as the `type` at {path}.', where),
    fix: msg('check.schema.type-list-fix', 'Give one type, or use `anyOf`. Instead of null, make the value optional.'),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['Gemini API'], 'failsUnlessRewritten', '2026-09', 'pizza-bot-app/pizza-bot/issues/62'),
    matches: ({ schema }) => 'exclusiveMinimum' in schema || 'exclusiveMaximum' in schema,
    problem: (where) =>
      msg('check.schema.exclusive', 'The tool {tool} has `exclusiveMinimum` or `exclusiveMaximum` at {path}.', where),
    fix: msg(
      'check.schema.exclusive-fix',
      'Use `minimum` and `maximum`. Python: `ge=1` instead of `gt=0`. Zod: `.min(1)` instead of `.positive()`.',
    ),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['Kimi API'], 'failsUnlessRewritten', '2026-03', 'MoonshotAI/kimi-cli/issues/1595'),
    matches: ({ schema, path }) =>
      isProperty(path) &&
      !path.some((step) => step === 'if' || step === 'not') &&
      !TYPING_KEYWORDS.some((keyword) => keyword in schema),
    problem: (where) => msg('check.schema.no-type', 'The tool {tool} has a property with no `type` at {path}.', where),
    fix: msg('check.schema.no-type-fix', 'Give every property a `type`, also one that has an `enum`.'),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['Kimi API'], 'failsUnlessRewritten', '2026-08', 'MoonshotAI/kimi-code/issues/2661'),
    matches: ({ schema }) => 'anyOf' in schema && 'type' in schema,
    problem: (where) => msg('check.schema.typed-union', 'The tool {tool} has `type` beside `anyOf` at {path}.', where),
    fix: msg('check.schema.typed-union-fix', 'Put `type` in each alternative instead. At the root, remove `anyOf`.'),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['Kimi API'], 'failsUnlessRewritten', '2026-04', 'NousResearch/hermes-agent/pull/14804'),
    matches: ({ schema }) => /^#\/(definitions|properties)\//.test(asString(schema.$ref) ?? ''),
    problem: (where) =>
      msg('check.schema.ref-target', 'The tool {tool} has a `$ref` that points outside `$defs` at {path}.', where),
    fix: msg(
      'check.schema.ref-target-fix',
      'Write the schema in place, or move it to `$defs`. With Zod 3, such a `$ref` comes from using one schema object twice.',
    ),
  },
  {
    severity: 'hint',
    hosts: [
      ...reportedLimits(
        ['Claude Code', 'Claude Desktop'],
        'sendsString',
        '2026-07',
        'anthropics/claude-code/issues/18260',
      ),
      ...reportedLimits(['Gemini API'], 'failsUnlessRewritten', '2025-06', 'awslabs/mcp/issues/661'),
    ],
    matches: ({ schema, path }) =>
      path.length === 2 && isProperty(path) && refersToSubschema(schema) && !('type' in schema),
    problem: (where) =>
      msg('check.schema.ref-parameter', 'The tool {tool} has a parameter that is only a `$ref` at {path}.', where),
    fix: msg(
      'check.schema.ref-parameter-fix',
      'Write the schema in place. The Python SDK writes a `$ref` for a model or an Enum: use plain parameters, or `Literal`.',
    ),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(
      ['Kimi API'],
      'failsUnlessRewritten',
      '2026-12',
      'TencentCloudBase/CloudBase-AI-Toolkit/pull/626',
    ),
    matches: ({ schema }) => isObject(schema.not) && Object.keys(schema.not).length === 0,
    problem: (where) => msg('check.schema.never', 'The tool {tool} has an empty `not` at {path}.', where),
    fix: msg(
      'check.schema.never-fix',
      'Remove that alternative. Zod 3 writes it for an optional value inside another type.',
    ),
  },
  {
    severity: 'hint',
    hosts: reportedLimits(['llama.cpp'], 'someBuildsFail', '2026-07', 'ggml-org/llama.cpp/issues/25746'),
    matches: ({ schema }) => (asNumber(schema.maxLength) ?? 0) > LLAMA_MAX_REPETITIONS,
    problem: (where) =>
      msg('check.schema.max-length', 'The tool {tool} has a `maxLength` of 2,000 or more at {path}.', where),
    fix: msg('check.schema.max-length-fix', 'Remove `maxLength`, and check the length in your code.'),
  },
];

export const OUTPUT_LIMITS: SchemaLimit<Subschema>[] = [
  {
    severity: 'hint',
    hosts: reportedLimits(['Claude Desktop'], 'someBuildsRefuse', '2026-09', 'anthropics/claude-code/issues/86142'),
    matches: ({ schema, path }) => path.length === 0 && /draft-0\d/.test(asString(schema.$schema) ?? ''),
    problem: (where) =>
      msg('check.schema.old-dialect', 'The tool {tool} declares a dialect older than 2020-12 in {path}.', where),
    fix: msg(
      'check.schema.old-dialect-fix',
      'The TypeScript SDK 1.x declares draft-07 by default. If a host says "unsupported dialect", update that host, move to the SDK 2.x, or remove `$schema`.',
    ),
  },
];
