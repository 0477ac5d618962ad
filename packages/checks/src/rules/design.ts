import { formatBytes, msg, type Translatable } from '@mcp-inspect/i18n';
import { asArray, asObject, asString, membersOf, type PlainObject, sliceAt } from '@mcp-inspect/json';
import { HOST_LIMITS, withHostEffects } from '../host-limits.ts';
import { eachTool, subschemasOf } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { ADVICE } from '../sources.ts';
import { quoted } from '../wording.ts';

const MAX_REQUIRED = 5;
const MIN_TOOLS_FOR_INSTRUCTIONS = 20;
const VAGUE = /^(my[_-]?)?(tool|func(tion)?|run|do|exec(ute)?|call|action|handle(r)?|process|main|test|foo)[_-]?\d*$/i;
const TYPING_KEYWORDS = ['type', '$ref', 'enum', 'const', 'anyOf', 'oneOf', 'allOf', 'properties', 'items'];
const VERB_SYNONYMS: Record<string, string> = { fetch: 'get', retrieve: 'get', remove: 'delete', find: 'search' };

const hint = (id: string, summary: Translatable, review: Rule['review']): Rule => ({
  id,
  severity: 'hint',
  summary,
  source: ADVICE,
  review,
});

const missingDescription = hint(
  'missing-description',
  msg('check.missing-description.summary', 'A tool has no description.'),
  eachTool(({ label, value, report }) => {
    if (asString(value.description)?.trim()) return;
    const message = msg(
      'check.missing-description.message',
      'The tool {tool} has no description, so the model knows only its name.',
      { tool: label },
    );
    report([], {
      message: value.description === '' ? withHostEffects(message, HOST_LIMITS.emptyDescription).message : message,
      fix: msg(
        'check.missing-description.fix',
        'Say what it does and when to use it. Python: give the function a docstring. Node: pass `description` to `registerTool`.',
      ),
    });
  }),
);

const vagueName = hint(
  'vague-name',
  msg('check.vague-name.summary', "A tool's name, such as `tool1` or `run`, does not say what it does."),
  eachTool(({ id, label, report }) => {
    if (!VAGUE.test(id)) return;
    const message = msg(
      'check.vague-name.message',
      'The name of the tool {tool} does not say what it does. The model may confuse it with tools of other servers.',
      { tool: label },
    );
    report(['name'], {
      message,
      fix: msg('check.vague-name.fix', 'Name the action and its object, as in `create_task`.'),
    });
  }),
);

function normalizeName(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[\s_.-]+/);
  return words.map((word) => (Object.hasOwn(VERB_SYNONYMS, word) ? VERB_SYNONYMS[word] : word)).join(' ');
}

const similarTools = hint(
  'similar-tools',
  msg('check.similar-tools.summary', 'Two tools have the same description, or names that mean the same.'),
  (context) => {
    const firstWith = new Map<string, string>();
    eachTool(({ id, label, value, report }) => {
      const traits = { description: asString(value.description)?.trim().toLowerCase(), name: normalizeName(id) };
      for (const [trait, text] of Object.entries(traits)) {
        const other = text ? firstWith.get(`${trait} ${text}`) : id;
        if (other === undefined) firstWith.set(`${trait} ${text}`, id);
        if (other === undefined || other === id) continue;
        report([trait], {
          message:
            trait === 'name'
              ? msg(
                  'check.similar-tools.name',
                  'The tool {tool} has nearly the same name as {other}, so the model may pick the wrong one.',
                  { tool: label, other: quoted(other) },
                )
              : msg(
                  'check.similar-tools.description',
                  'The tool {tool} has the same description as {other}, so the model may pick the wrong one.',
                  { tool: label, other: quoted(other) },
                ),
          fix: msg('check.similar-tools.fix', 'Merge the two tools, or say in each description when to use that tool.'),
        });
        return;
      }
    })(context);
  },
);

const manyParameters = hint(
  'many-parameters',
  msg('check.many-parameters.summary', 'A tool has more than five required parameters.'),
  eachTool(({ label, input, report }) => {
    const { length } = asArray(input.required);
    if (length <= MAX_REQUIRED) return;
    report(['inputSchema', 'required'], {
      message: msg(
        'check.many-parameters.message',
        'The tool {tool} has {count, number} required parameters. A model invents the values that it does not know.',
        { tool: label, count: length },
      ),
      fix: msg('check.many-parameters.fix', 'Give default values to some of the parameters, or split the tool.'),
    });
  }),
);

const untypedParameter = hint(
  'untyped-parameter',
  msg('check.untyped-parameter.summary', 'A parameter has neither a type nor a description.'),
  eachTool(({ label, input, report }) => {
    for (const [name, schema] of Object.entries(asObject(input.properties))) {
      // A description may explain that the parameter accepts anything.
      if (schema === false || [...TYPING_KEYWORDS, 'description'].some((keyword) => keyword in asObject(schema)))
        continue;
      report(['inputSchema', 'properties', name], {
        message: msg(
          'check.untyped-parameter.message',
          'The tool {tool} has the parameter {name} with no type, so the model must guess what to send.',
          { tool: label, name: quoted(name) },
        ),
        fix: msg(
          'check.untyped-parameter.fix',
          'Python: add a type hint, as in `count: int`. Node: use a type such as `z.string()` instead of `z.any()`.',
        ),
      });
    }
  }),
);

function unusedNames(input: PlainObject, keyword: string): string[] {
  const refsByOwner = new Map<string | undefined, string[]>();
  for (const { schema, path } of subschemasOf(input)) {
    const ref = asString(schema.$ref);
    // Anchors and escaped names are not resolved, so any definition might be in use.
    if (schema.$dynamicRef || (ref && !/^#(\/[^%~]*)?$/.test(ref))) return [];
    if (!ref?.startsWith(`#/${keyword}/`)) continue;
    const owner = path[0] === keyword ? String(path[1]) : undefined;
    if (!refsByOwner.has(owner)) refsByOwner.set(owner, []);
    refsByOwner.get(owner)?.push(ref.split('/')[2] as string);
  }
  const used = new Set(refsByOwner.get(undefined));
  for (const name of used) for (const inner of refsByOwner.get(name) ?? []) used.add(inner);
  return Object.keys(asObject(input[keyword])).filter((name) => !used.has(name));
}

const unusedDefinitions = hint(
  'unused-definitions',
  msg('check.unused-definitions.summary', 'An `inputSchema` has definitions that nothing in it refers to.'),
  eachTool(({ label, input, text, report }) => {
    for (const keyword of ['$defs', 'definitions'].filter((each) => each in input)) {
      const unused = new Set(unusedNames(input, keyword));
      if (unused.size === 0) continue;
      const definitions = membersOf(sliceAt(text, ['inputSchema', keyword])).filter(([name]) => unused.has(name));
      const bytes = definitions.reduce((sum, [, definition]) => sum + Buffer.byteLength(definition), 0);
      report(['inputSchema', keyword], {
        message: msg(
          'check.unused-definitions.message',
          'The tool {tool} has {count, plural, one {# definition} other {# definitions}} that it never uses. The model reads these extra {size} with every request.',
          { tool: label, count: unused.size, size: formatBytes(bytes) },
        ),
        fix: msg('check.unused-definitions.fix', "Remove the unused definitions from each tool's `{keyword}`.", {
          keyword,
        }),
      });
    }
  }),
);

const missingInstructions = hint(
  'missing-instructions',
  msg('check.missing-instructions.summary', 'A server with {count} tools or more has no `instructions`.', {
    count: MIN_TOOLS_FOR_INSTRUCTIONS,
  }),
  ({ conversation: { catalog, connection }, report }) => {
    const { seq, instructions } = connection.server;
    const { length } = catalog.entries('tools');
    if (!seq || instructions?.trim() || length < MIN_TOOLS_FOR_INSTRUCTIONS) return;
    report({
      seq,
      message: msg(
        'check.missing-instructions.message',
        'The server has {count, number} tools, but no `instructions` that tell the model how to use them together.',
        { count: length },
      ),
      fix: msg(
        'check.missing-instructions.fix',
        'Write a few sentences. Python: `FastMCP(name, instructions="…")`. Node: `{node}`.',
        { node: 'new McpServer(info, { instructions: "…" })' },
      ),
    });
  },
);

export const designRules = [
  missingDescription,
  vagueName,
  similarTools,
  manyParameters,
  untypedParameter,
  unusedDefinitions,
  missingInstructions,
];
