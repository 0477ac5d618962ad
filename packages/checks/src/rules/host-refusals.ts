import { formatCount } from '@mcp-inspect/i18n/units';
import { asString } from '@mcp-inspect/json/plain';
import { byHosts, exceeded, HOST_LIMITS, sourceOf } from '../host-limits.ts';
import { eachTool, partsOf } from '../places.ts';
import type { Rule } from '../rule.ts';
import { at } from '../wording.ts';

const ROOT_KEYWORDS = [
  ...['anyOf', 'oneOf', 'allOf'].map((keyword) => ({ keyword, hosts: HOST_LIMITS.rootCombinator })),
  ...['not', 'if'].map((keyword) => ({ keyword, hosts: HOST_LIMITS.rootCondition })),
];

const rootCombinator: Rule = {
  id: 'root-combinator',
  severity: 'warning',
  summary: 'An `inputSchema` has `anyOf`, `oneOf`, `allOf`, `not` or `if` at its root.',
  source: sourceOf(HOST_LIMITS.rootCombinator),
  review: eachTool(({ label, input, report }) => {
    for (const { keyword, hosts } of ROOT_KEYWORDS) {
      if (!(keyword in input)) continue;
      report(['inputSchema', keyword], {
        ...byHosts(`${label} has \`${keyword}\` at the root of its \`inputSchema\`.`, hosts),
        fix: 'Move the choice into a property, where it is allowed, or make one tool for each alternative.',
      });
    }
  }),
};

const arrayWithoutItems: Rule = {
  id: 'array-without-items',
  severity: 'warning',
  summary: 'An array in an `inputSchema` has no `items`.',
  source: sourceOf(HOST_LIMITS.arrayWithoutItems),
  review: eachTool(({ label, input, report }) => {
    for (const { schema, path } of partsOf(input)) {
      const isArray = schema.type === 'array' || (Array.isArray(schema.type) && schema.type.includes('array'));
      if (!isArray || 'items' in schema) continue;
      const isTuple = 'prefixItems' in schema;
      const fact = `${label} has ${isTuple ? 'a tuple' : 'an array'} with no \`items\` at ${at(path)}.`;
      report(['inputSchema', ...path], {
        ...byHosts(fact, HOST_LIMITS.arrayWithoutItems),
        group: isTuple ? 'tuple' : 'list',
        fix: isTuple
          ? 'Use an object with named members, or a list: in Python, a model or `list[float]` in place of `tuple[float, float]`.'
          : 'Say what it holds, as in `"items":{"type":"string"}`. Python: `list[str]`. Node: `z.array(z.string())`.',
      });
    }
  }),
};

const tooManyTools: Rule = {
  id: 'too-many-tools',
  severity: 'warning',
  summary: 'The server has more tools than a host takes.',
  source: sourceOf(HOST_LIMITS.toolCount),
  review({ conversation, report }) {
    const tools = conversation.catalog.entries('tools');
    const hosts = exceeded(HOST_LIMITS.toolCount, tools.length);
    if (hosts.length === 0 || !tools[0]) return;
    report({
      ...byHosts(`The server has ${formatCount(tools.length)} tools.`, hosts),
      seq: tools[0].seq,
      path: ['result', 'tools'],
      fix: 'Merge tools that differ in one argument, or let users choose sets of tools with a flag.',
    });
  },
};

function describeExcess(what: string, text: string | undefined) {
  const bytes = Buffer.byteLength(text ?? '');
  const hosts = exceeded(HOST_LIMITS.descriptionBytes, bytes);
  const fix = 'Put what matters first, and move the details to the parameters or to a resource.';
  return hosts.length > 0 ? { ...byHosts(`${what} of ${formatCount(bytes)} bytes.`, hosts), fix } : undefined;
}

const longDescription: Rule = {
  id: 'long-description',
  severity: 'warning',
  summary: "A tool's description or the server's instructions are longer than a host passes on.",
  source: sourceOf(HOST_LIMITS.descriptionBytes),
  review(context) {
    const { seq, instructions } = context.conversation.connection.server;
    const excess = describeExcess('The server has `instructions`', instructions);
    if (seq && excess) context.report({ ...excess, seq, path: ['result', 'instructions'], group: 'instructions' });
    eachTool(({ label, value, report }) => {
      const said = describeExcess(`${label} has a description`, asString(value.description));
      if (said) report(['description'], said);
    })(context);
  },
};

export const hostRefusalRules = [rootCombinator, arrayWithoutItems, tooManyTools, longDescription];
