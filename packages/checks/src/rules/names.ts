import { asObject } from '@mcp-inspect/json/plain';
import { stringAt } from '@mcp-inspect/json/slices';
import { LIST_KINDS, LISTS } from '@mcp-inspect/protocol/spec';
import { byHosts, exceeded, HOST_LIMITS, refusing, sourceOf } from '../host-limits.ts';
import { eachTool, inEntry } from '../places.ts';
import type { Rule } from '../rule.ts';
import { spec } from '../sources.ts';
import { quoted } from '../wording.ts';

/** Users name a server themselves, and shorten a long name. */
const LONGEST_LIKELY_SERVER_NAME = 20;

const duplicateName: Rule = {
  id: 'duplicate-name',
  severity: 'error',
  summary: 'Two tools or prompts share a name, or two resources an address.',
  source: spec('Tools: Tool Names', 'server/tools#tool-names'),
  review({ conversation: { catalog }, report }) {
    for (const kind of LIST_KINDS) {
      // A list that runs in a circle repeats its entries, and has a rule of its own.
      if (catalog.lists[kind]?.repeatedCursor !== undefined) continue;
      const seen = new Set<string>();
      for (const entry of catalog.entries(kind)) {
        if (entry.id && seen.has(entry.id)) {
          report({
            ...inEntry(kind, entry, [LISTS[kind].identifier]),
            group: kind,
            message: `${LISTS[kind].method} has ${quoted(entry.id)} more than once. Only one of them can be reached.`,
            fix: 'Rename one, or register it only once.',
          });
        }
        seen.add(entry.id);
      }
    }
  },
};

const toolName: Rule = {
  id: 'tool-name',
  severity: 'warning',
  summary: "A tool's name has characters that a model API refuses, or is too long.",
  source: sourceOf([...HOST_LIMITS.toolName, ...HOST_LIMITS.serverAndToolNameLength]),
  review(context) {
    const server = stringAt(context.conversation.connection.server.info, ['name']) ?? '';
    const serverLength = Math.min(server.length, LONGEST_LIKELY_SERVER_NAME);
    eachTool(({ id, label, value, report }) => {
      if (typeof value.name !== 'string') return;
      const refusers = refusing(HOST_LIMITS.toolName, id);
      if (refusers.length > 0) {
        report(['name'], {
          ...byHosts(`${label} has a name that model APIs refuse.`, refusers),
          group: 'characters',
          fix: 'Start with a letter, and use only ASCII letters, digits, _ and -. The name for people goes in `title`.',
        });
      }
      const alone = exceeded(HOST_LIMITS.toolNameLength, id.length);
      const hosts = alone.length > 0 ? alone : exceeded(HOST_LIMITS.serverAndToolNameLength, serverLength + id.length);
      if (hosts.length === 0) return;
      const together = alone.length > 0 ? '' : `, or ${serverLength + id.length} with a server name of ${serverLength}`;
      report(['name'], {
        ...byHosts(`${label} has a name of ${id.length} characters${together}.`, hosts),
        group: 'length',
        fix: "Shorten it. Hosts put the server's name in front, so keep the two together under 59 characters.",
      });
    })(context);
  },
};

const propertyName: Rule = {
  id: 'property-name',
  severity: 'warning',
  summary: "A parameter's name has characters that a model API refuses, or is too long.",
  source: sourceOf(HOST_LIMITS.propertyName),
  review: eachTool(({ label, input, report }) => {
    for (const name of Object.keys(asObject(input.properties))) {
      const hosts = refusing(HOST_LIMITS.propertyName, name);
      if (hosts.length === 0) continue;
      report(['inputSchema', 'properties', name], {
        ...byHosts(`${label} has the parameter ${quoted(name)}.`, hosts),
        fix: 'Give it a plain ASCII name, and put the present one in its `title` or `description`.',
      });
    }
  }),
};

export const nameRules = [duplicateName, toolName, propertyName];
