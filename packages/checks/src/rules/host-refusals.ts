import { formatBytes, msg, type Translatable } from '@mcp-inspect/i18n';
import { asObject, asString, type PlainObject, sliceAt } from '@mcp-inspect/json';
import { isForModel, isLoopback } from '@mcp-inspect/protocol';
import { HOST_LIMITS, limitsExceededBy, sourceOf, withHostEffects } from '../host-limits.ts';
import { eachTool, subschemasOf } from '../locations.ts';
import type { Rule } from '../rule.ts';
import { quoted, quotedPath } from '../wording.ts';

const ROOT_KEYWORDS = [
  ...['anyOf', 'oneOf', 'allOf'].map((keyword) => ({ keyword, hosts: HOST_LIMITS.rootCombinator })),
  ...['not', 'if'].map((keyword) => ({ keyword, hosts: HOST_LIMITS.rootCondition })),
];

const rootCombinator: Rule = {
  id: 'root-combinator',
  severity: 'warning',
  summary: msg(
    'check.root-combinator.summary',
    'An `inputSchema` has `anyOf`, `oneOf`, `allOf`, `not` or `if` at its root.',
  ),
  source: sourceOf(HOST_LIMITS.rootCombinator),
  review: eachTool(({ label, input, report }) => {
    for (const { keyword, hosts } of ROOT_KEYWORDS) {
      if (!(keyword in input)) continue;
      report(['inputSchema', keyword], {
        ...withHostEffects(
          msg('check.root-combinator.message', 'The tool {tool} has `{keyword}` at the root of its `inputSchema`.', {
            tool: label,
            keyword,
          }),
          hosts,
        ),
        fix: msg(
          'check.root-combinator.fix',
          'Move the keyword into a property, or make one tool for each alternative.',
        ),
      });
    }
  }),
};

const arrayWithoutItems: Rule = {
  id: 'array-without-items',
  severity: 'warning',
  summary: msg('check.array-without-items.summary', 'An array in an `inputSchema` has no `items`.'),
  source: sourceOf(HOST_LIMITS.arrayWithoutItems),
  review: eachTool(({ label, input, report }) => {
    for (const { schema, path } of subschemasOf(input)) {
      const isArray = schema.type === 'array' || (Array.isArray(schema.type) && schema.type.includes('array'));
      if (!isArray || 'items' in schema) continue;
      const isTuple = 'prefixItems' in schema;
      const problem = isTuple
        ? msg('check.array-without-items.tuple', 'The tool {tool} has a tuple with no `items` at {path}.', {
            tool: label,
            path: quotedPath(path),
          })
        : msg('check.array-without-items.array', 'The tool {tool} has an array with no `items` at {path}.', {
            tool: label,
            path: quotedPath(path),
          });
      report(['inputSchema', ...path], {
        ...withHostEffects(problem, HOST_LIMITS.arrayWithoutItems),
        group: isTuple ? 'tuple' : 'list',
        fix: isTuple
          ? msg(
              'check.array-without-items.tuple-fix',
              'Use an object with named fields, or a list. Python: use a model or `list[float]` instead of `tuple[float, float]`.',
            )
          : msg(
              'check.array-without-items.array-fix',
              'Give the type of the items, as in `{json}`. Python: `list[str]`. Node: `z.array(z.string())`.',
              { json: '"items":{"type":"string"}' },
            ),
      });
    }
  }),
};

const inputBytes = (tool: string) =>
  Buffer.byteLength(`${sliceAt(tool, ['description']) ?? ''}${sliceAt(tool, ['inputSchema']) ?? ''}`);

const tooManyTools: Rule = {
  id: 'too-many-tools',
  severity: 'warning',
  summary: msg('check.too-many-tools.summary', 'The server has more tools than a host accepts.'),
  source: sourceOf(HOST_LIMITS.toolCount),
  review({ conversation, report }) {
    const tools = conversation.catalog.entries('tools').filter(({ value }) => isForModel(value));
    if (!tools[0]) return;
    const location = { seq: tools[0].seq, path: ['result', 'tools'] };
    const fix = msg(
      'check.too-many-tools.fix',
      'Merge tools that differ in one argument, or let users choose sets of tools with a flag.',
    );
    const hosts = limitsExceededBy(HOST_LIMITS.toolCount, tools.length);
    if (hosts.length > 0) {
      const problem = msg('check.too-many-tools.message', 'The server has {count, number} tools.', {
        count: tools.length,
      });
      report({ ...withHostEffects(problem, hosts), ...location, fix });
      return;
    }
    const bytes = tools.reduce((sum, { text }) => sum + inputBytes(text), 0);
    const engines = limitsExceededBy(HOST_LIMITS.toolBytes, bytes);
    if (engines.length === 0) return;
    const problem = msg('check.too-many-tools.bytes', "The tools' descriptions and input schemas take {size}.", {
      size: formatBytes(bytes),
    });
    report({ ...withHostEffects(problem, engines), ...location, group: 'bytes', severity: 'hint', fix });
  },
};

const pagedTools: Rule = {
  id: 'paged-tools',
  severity: 'hint',
  summary: msg('check.paged-tools.summary', 'The tools come in several pages, and some hosts read only the first.'),
  source: sourceOf(HOST_LIMITS.pagedTools),
  review({ conversation: { catalog }, report }) {
    const tools = catalog.entries('tools');
    const [hidden, ...more] = tools.filter(({ seq }) => seq !== tools[0]?.seq);
    if (!hidden || !catalog.lists.tools?.complete) return;
    const problem = msg(
      'check.paged-tools.message',
      '{count, plural, one {# tool is} other {# tools are}} not on the first page of tools/list, starting with {tool}.',
      { count: more.length + 1, tool: quoted(hidden.id) },
    );
    report({
      ...withHostEffects(problem, HOST_LIMITS.pagedTools),
      seq: hidden.seq,
      path: ['result', 'tools'],
      fix: msg('check.paged-tools.fix', 'Raise the page size, so that all tools fit on one page.'),
    });
  },
};

function checkLength(text: string | undefined, describe: (length: number) => Translatable) {
  const length = text?.length ?? 0;
  const hosts = limitsExceededBy(HOST_LIMITS.descriptionLength, length);
  const fix = msg(
    'check.long-description.fix',
    'Put the most important text first, and move the details to the parameters or to a resource.',
  );
  return hosts.length > 0 ? { ...withHostEffects(describe(length), hosts), fix } : undefined;
}

const longDescription: Rule = {
  id: 'long-description',
  severity: 'warning',
  summary: msg(
    'check.long-description.summary',
    "A tool's description or the server's instructions are longer than a host sends to the model.",
  ),
  source: sourceOf(HOST_LIMITS.descriptionLength),
  review(context) {
    const { seq, instructions } = context.conversation.connection.server;
    const excess = checkLength(instructions, (length) =>
      msg('check.long-description.instructions', 'The server has `instructions` of {length, number} characters.', {
        length,
      }),
    );
    if (seq && excess) context.report({ ...excess, seq, path: ['result', 'instructions'], group: 'instructions' });
    eachTool(({ label, value, report }) => {
      const problem = checkLength(asString(value.description), (length) =>
        msg('check.long-description.tool', 'The tool {tool} has a description of {length, number} characters.', {
          tool: label,
          length,
        }),
      );
      if (problem) report(['description'], problem);
    })(context);
  },
};

function isAnnotated({ title, annotations }: PlainObject): boolean {
  const hints = asObject(annotations);
  return Boolean(title ?? hints.title) && ('readOnlyHint' in hints || 'destructiveHint' in hints);
}

const missingAnnotations: Rule = {
  id: 'missing-annotations',
  severity: 'hint',
  summary: msg(
    'check.missing-annotations.summary',
    'A tool lacks the title and annotations that directories require. Only for a remote server, or one whose other tools have them.',
  ),
  source: sourceOf(HOST_LIMITS.annotations),
  review(context) {
    const { catalog, connection } = context.conversation;
    const url = connection.attempt.request?.url ?? '';
    const isRemote = url.startsWith('https:') && URL.canParse(url) && !isLoopback(new URL(url).hostname);
    // Most servers are never submitted to a host's directory of servers, so they do not need this hint.
    if (!isRemote && !catalog.entries('tools').some(({ value }) => isAnnotated(value))) return;
    eachTool(({ label, value, report }) => {
      if (isAnnotated(value)) return;
      const problem = msg(
        'check.missing-annotations.message',
        'The tool {tool} lacks a `title`, or has neither `readOnlyHint` nor `destructiveHint` in its `annotations`.',
        { tool: label },
      );
      report([], {
        ...withHostEffects(problem, HOST_LIMITS.annotations),
        fix: msg(
          'check.missing-annotations.fix',
          'Before you submit the server to a directory, give each tool a `title`, and say whether it only reads or can destroy data.',
        ),
      });
    })(context);
  },
};

export const hostRefusalRules = [
  rootCombinator,
  arrayWithoutItems,
  tooManyTools,
  pagedTools,
  longDescription,
  missingAnnotations,
];
