import { countOf, formatBytes } from '@mcp-inspect/i18n/units';
import { asArray, asObject, asString, type PlainObject } from '@mcp-inspect/json/plain';
import { membersOf, sliceAt } from '@mcp-inspect/json/slices';
import { eachTool, partsOf } from '../places.ts';
import type { Rule } from '../rule.ts';
import { ADVICE } from '../sources.ts';
import { quoted } from '../wording.ts';

const MOST_REQUIRED = 5;
const TOOLS_THAT_NEED_A_GUIDE = 20;
const VAGUE = /^(my[_-]?)?(tool|func(tion)?|run|do|exec(ute)?|call|action|handle(r)?|process|main|test|foo)[_-]?\d*$/i;
const TYPING_KEYWORDS = ['type', '$ref', 'enum', 'const', 'anyOf', 'oneOf', 'allOf', 'properties', 'items'];
const SAME_VERBS: Record<string, string> = { fetch: 'get', retrieve: 'get', remove: 'delete', find: 'search' };

const hint = (id: string, summary: string, review: Rule['review']): Rule => ({
  id,
  severity: 'hint',
  summary,
  source: ADVICE,
  review,
});

const missingDescription = hint(
  'missing-description',
  'A tool has no description.',
  eachTool(({ label, value, report }) => {
    if (asString(value.description)?.trim()) return;
    report([], {
      message: `${label} has no description, so the model has only its name to go by.`,
      fix: 'Say what it does and when to use it. Python: give the function a docstring. Node: pass `description` to `registerTool`.',
    });
  }),
);

const vagueName = hint(
  'vague-name',
  "A tool's name, such as `tool1` or `run`, says nothing of what it does.",
  eachTool(({ id, label, report }) => {
    if (!VAGUE.test(id)) return;
    const message = `${label} has a name that could mean anything among the tools of other servers.`;
    report(['name'], { message, fix: 'Name the action and its object, as in `create_task`.' });
  }),
);

function meaningOf(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[\s_.-]+/);
  return words.map((word) => (Object.hasOwn(SAME_VERBS, word) ? SAME_VERBS[word] : word)).join(' ');
}

const similarTools = hint(
  'similar-tools',
  'Two tools have the same description, or names that mean the same.',
  (context) => {
    const firstWith = new Map<string, string>();
    eachTool(({ id, label, value, report }) => {
      const traits = { description: asString(value.description)?.trim().toLowerCase(), name: meaningOf(id) };
      for (const [trait, text] of Object.entries(traits)) {
        const other = text ? firstWith.get(`${trait} ${text}`) : id;
        if (other === undefined) firstWith.set(`${trait} ${text}`, id);
        if (other === undefined || other === id) continue;
        report([trait], {
          message: `${label} has ${trait === 'name' ? 'nearly ' : ''}the same ${trait} as ${quoted(other)}, so the model may pick the wrong one.`,
          fix: 'Merge them, or say in each description when to use it and not the other.',
        });
        return;
      }
    })(context);
  },
);

const manyParameters = hint(
  'many-parameters',
  'A tool has more than five required parameters.',
  eachTool(({ label, input, report }) => {
    const { length } = asArray(input.required);
    if (length <= MOST_REQUIRED) return;
    report(['inputSchema', 'required'], {
      message: `${label} has ${length} required parameters. A model makes up the values that it does not know.`,
      fix: 'Give defaults to those that can have one, or split the tool.',
    });
  }),
);

const untypedParameter = hint(
  'untyped-parameter',
  'A parameter has neither a type nor a description.',
  eachTool(({ label, input, report }) => {
    for (const [name, schema] of Object.entries(asObject(input.properties))) {
      // A parameter that takes anything on purpose says so in its description.
      if (schema === false || [...TYPING_KEYWORDS, 'description'].some((keyword) => keyword in asObject(schema)))
        continue;
      report(['inputSchema', 'properties', name], {
        message: `${label} has the parameter ${quoted(name)} with no type, so the model must guess what to send.`,
        fix: 'Python: annotate it, as in `count: int`. Node: use a type such as `z.string()` in place of `z.any()`.',
      });
    }
  }),
);

function unusedNames(input: PlainObject, keyword: string): string[] {
  const refsByOwner = new Map<string | undefined, string[]>();
  for (const { schema, path } of partsOf(input)) {
    const ref = asString(schema.$ref);
    // What an anchor or an escaped name refers to is not worth working out for a hint.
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
  'An `inputSchema` carries definitions that nothing in it refers to.',
  eachTool(({ label, input, text, report }) => {
    for (const keyword of ['$defs', 'definitions'].filter((each) => each in input)) {
      const unused = new Set(unusedNames(input, keyword));
      if (unused.size === 0) continue;
      const definitions = membersOf(sliceAt(text, ['inputSchema', keyword])).filter(([name]) => unused.has(name));
      const bytes = definitions.reduce((sum, [, definition]) => sum + Buffer.byteLength(definition), 0);
      report(['inputSchema', keyword], {
        message: `${label} carries ${countOf(unused.size, 'definition')} that it never uses. That is ${formatBytes(bytes)} for the model to read with every request.`,
        fix: `Keep in each tool's \`${keyword}\` only what that tool refers to.`,
      });
    }
  }),
);

const missingInstructions = hint(
  'missing-instructions',
  `A server with ${TOOLS_THAT_NEED_A_GUIDE} tools or more has no \`instructions\`.`,
  ({ conversation: { catalog, connection }, report }) => {
    const { seq, instructions } = connection.server;
    const { length } = catalog.entries('tools');
    if (!seq || instructions?.trim() || length < TOOLS_THAT_NEED_A_GUIDE) return;
    report({
      seq,
      message: `The server has ${length} tools, and no \`instructions\` that tell the model what they are for and how they fit together.`,
      fix: 'Write a few sentences. Python: `FastMCP(name, instructions="…")`. Node: `new McpServer(info, { instructions: "…" })`.',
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
